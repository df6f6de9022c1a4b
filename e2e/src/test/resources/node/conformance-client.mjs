// The conformance suite starts a command for each scenario. This one hands the scenario to the story, which drives Sepia.
import { request } from "node:http";

const [port, url] = process.argv.slice(2);
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");
request({ host: "127.0.0.1", port, method: "POST", agent: false }, (reply) => reply.resume()).end(
  JSON.stringify({ ...context, name: process.env.MCP_CONFORMANCE_SCENARIO, url }),
);
