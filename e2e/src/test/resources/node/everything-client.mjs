// Lists and calls the reference server's tools with the official client, and prints definitions and results.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

const [calls, ...targets] = process.argv.slice(2).map((argument) => JSON.parse(argument));
const seen = [];
for (const { endpoint, prefix, token, capabilities } of targets) {
  const client = new Client({ name: "sample", version: "1" }, { capabilities });
  const requestInit = { headers: token ? { Authorization: `Bearer ${process.env.TOKEN}` } : {} };
  await client.connect(new StreamableHTTPClientTransport(new URL(endpoint), { requestInit }));
  const tools = (await client.listTools()).tools
    .filter((tool) => tool.execution?.taskSupport !== "required")
    .map((tool) => ({ ...tool, name: tool.name.replace(prefix, "") }));
  const results = [];
  for (const [name, args] of Object.entries(calls)) {
    results.push(await client.callTool({ name: prefix + name, arguments: args }));
  }
  seen.push({ tools, results });
}
process.stdout.write(JSON.stringify(seen), () => process.exit(0));
