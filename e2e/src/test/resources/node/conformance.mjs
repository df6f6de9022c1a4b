// Runs the official conformance suite against an endpoint. The suite sends no credentials, so a proxy adds the token.
import { spawn } from "node:child_process";
import { createServer, request } from "node:http";

const [suite, endpoint] = process.argv.slice(2);
const proxy = createServer((incoming, outgoing) => {
  const headers = { ...incoming.headers, authorization: `Bearer ${process.env.TOKEN}` };
  const forwarded = request(endpoint, { method: incoming.method, headers }, (reply) => {
    outgoing.writeHead(reply.statusCode, reply.headers).flushHeaders();
    reply.on("error", () => outgoing.destroy()).pipe(outgoing);
  });
  outgoing.on("close", () => outgoing.writableFinished || forwarded.destroy());
  incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
});
proxy.listen(0, "127.0.0.1", () => {
  const url = `http://127.0.0.1:${proxy.address().port}/mcp`;
  spawn(process.execPath, [suite, "server", "--url", url, "--suite", "all"], { stdio: "inherit" }).on("exit", process.exit);
});
