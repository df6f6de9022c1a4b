// Uses every feature of the sample server with the official client, in one revision, and prints what it saw.
import { setTimeout as sleep } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

const [endpoint, revision] = process.argv.slice(2);
const stateless = revision === "2026-07-28";
const client = new Client(
  { name: "sample", version: "1" },
  { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: stateless ? { pin: revision } : "legacy" } },
);
client.setRequestHandler("elicitation/create", ({ params }) => ({ action: "accept", content: { word: params.message } }));
const updated = new Promise((resolve) =>
  client.setNotificationHandler("notifications/resources/updated", ({ params }) => resolve(params.uri)),
);
const requestInit = { headers: { Authorization: `Bearer ${process.env.TOKEN}` } };
await client.connect(new StreamableHTTPClientTransport(new URL(endpoint), { requestInit }));

const call = (name, args = {}, options = {}) => client.callTool({ name, arguments: args }, options);
const textOf = async (...request) => (await call(...request)).content[0].text;
const uri = "test://static-text";
await (stateless ? client.listen({ resourceSubscriptions: [uri] }) : client.subscribeResource({ uri }));

const seen = { revision: client.getNegotiatedProtocolVersion(), progress: [] };
seen.listed = (await client.listTools()).tools.some(({ name }) => name === "locate");
seen.structured = (await call("locate", { city: "東京\r\n" })).structuredContent;
seen.binary = (await call("test_image_content")).content[0].data;
await call("test_tool_with_progress", {}, { onprogress: ({ progress }) => seen.progress.push(progress) });
seen.answers = await textOf("interview");
seen.resource = (await client.readResource({ uri })).contents[0].text;
const prompt = { name: "test_prompt_with_arguments", arguments: { arg1: "x", arg2: "y" } };
seen.prompt = (await client.getPrompt(prompt)).messages[0].content.text;
const partial = { ref: { type: "ref/prompt", name: prompt.name }, argument: { name: "arg1", value: "x" } };
seen.completion = (await client.complete(partial)).completion.values;
await call("touch");
seen.updated = await updated;

const before = await textOf("cancellations");
const abort = new AbortController();
await call("wait", {}, { signal: abort.signal, onprogress: () => abort.abort() }).catch(() => {});
while ((await textOf("cancellations")) === before) await sleep(50);

console.log(JSON.stringify(seen));
process.exit(0);
