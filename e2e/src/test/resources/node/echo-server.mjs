// The least that an MCP server can do, so that a benchmark measures what stands in front of it.
// With a port and an ownership proof it serves HTTP, and without them stdio.
import { createServer } from "node:http";
import { createInterface } from "node:readline";

const methods = {
  initialize: () => ({ protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: { name: "echo", version: "1" } }),
  "tools/list": () => ({ tools: [{ name: "echo", inputSchema: { type: "object" } }] }),
  "tools/call": (params) => ({ content: [{ type: "text", text: params.arguments.text }] }),
};

function answer(text) {
  const { id, method, params } = JSON.parse(text);
  const outcome = methods[method] ? { result: methods[method](params) } : { error: { code: -32601, message: method } };
  return id === undefined ? "" : JSON.stringify({ jsonrpc: "2.0", id, ...outcome });
}

const [port, proof] = process.argv.slice(2);
if (port) {
  createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    if (request.method !== "POST") {
      response.statusCode = request.url === "/.well-known/sepia-ownership" ? 200 : 405;
      return response.end(proof);
    }
    let text = "";
    request.on("data", (chunk) => (text += chunk));
    request.on("end", () => {
      const reply = answer(text);
      response.statusCode = reply ? 200 : 202;
      response.setHeader("Content-Type", "application/json");
      response.end(reply);
    });
  }).listen(port, "127.0.0.1");
} else {
  createInterface({ input: process.stdin }).on("line", (line) => {
    const reply = answer(line);
    if (reply) console.log(reply);
  });
}
