// One set of tools, prompts and resources, served by the official SDKs at /sessions (2025-11-25 only) and at /stateless
// (2026-07-28 only). The names that begin with "test" are those that the conformance suite asks for.
import { createServer } from "node:http";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { Server as SessionServer } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { ResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { createMcpHandler, Server as StatelessServer } from "@modelcontextprotocol/server";

const bytes = Buffer.from([0, 255, 128, 10]).toString("base64");
const text = (value) => ({ type: "text", text: value });
const image = { type: "image", mimeType: "image/png", data: bytes };
const embedded = (uri) => ({ type: "resource", resource: { uri, mimeType: "text/plain", text: "inside" } });
const says = (...content) => ({ content });
const form = (properties, message = "Fill this in") => ({
  method: "elicitation/create",
  params: { message, requestedSchema: { type: "object", properties } },
});
const elicits = (properties) => async ({ message }, io) => says(text(JSON.stringify(await io.ask(form(properties, message)))));
const choices = ["a", "b", "c"];
const titled = choices.map((value) => ({ const: value, title: value.toUpperCase() }));

let cancelled = 0;
const tools = {
  test_simple_text: () => says(text("plain")),
  test_image_content: () => says(image),
  test_audio_content: () => says({ type: "audio", mimeType: "audio/wav", data: bytes }),
  test_embedded_resource: () => says(embedded("test://inside")),
  test_multiple_content_types: () => says(text("several"), image, embedded("test://inside")),
  test_error_handling: () => ({ ...says(text("broken")), isError: true }),
  async test_tool_with_logging(_, io) {
    for (const data of choices) await io.log(data);
    return says(text("logged"));
  },
  async test_tool_with_progress(_, io) {
    for (const done of [0, 50, 100]) await io.progress(done);
    return says(text("done"));
  },
  async test_sampling({ prompt }, io) {
    const params = { messages: [{ role: "user", content: text(prompt) }], maxTokens: 100 };
    return says((await io.ask({ method: "sampling/createMessage", params })).content);
  },
  test_elicitation: elicits({ username: { type: "string" }, email: { type: "string" } }),
  test_elicitation_sep1034_defaults: elicits({
    name: { type: "string", default: "John Doe" },
    age: { type: "integer", default: 30 },
    score: { type: "number", default: 95.5 },
    status: { type: "string", enum: ["active", "inactive", "pending"], default: "active" },
    verified: { type: "boolean", default: true },
  }),
  test_elicitation_sep1330_enums: elicits({
    untitledSingle: { type: "string", enum: choices },
    titledSingle: { type: "string", oneOf: titled },
    legacyEnum: { type: "string", enum: choices, enumNames: choices },
    untitledMulti: { type: "array", items: { type: "string", enum: choices } },
    titledMulti: { type: "array", items: { anyOf: titled } },
  }),
  test_reconnection: () => says(text("still here")),
  json_schema_2020_12_tool: () => says(),
  locate: (args) => ({ ...says(text(args.city)), structuredContent: args }),
  async interview(_, io) {
    const words = [];
    for (const message of ["first", "second"]) {
      words.push((await io.ask(form({ word: { type: "string" } }, message))).content.word);
    }
    await io.progress(100);
    return says(text(words.join(" ")));
  },
  async wait(_, io) {
    await io.progress(0);
    await new Promise((resolve) => io.signal.addEventListener("abort", resolve));
    cancelled++;
    return says();
  },
  cancellations: () => says(text(String(cancelled))),
  async touch(_, io) {
    await io.announce("test://static-binary");
    await io.announce("test://static-text");
    return says();
  },
};
const schemas = {
  locate: { properties: { city: { type: "string", "x-mcp-header": "City" } } },
  json_schema_2020_12_tool: {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $defs: { address: { type: "object" } },
    properties: { address: { $ref: "#/$defs/address" } },
    additionalProperties: false,
  },
};
const prompts = {
  test_simple_prompt: () => text("plain"),
  test_prompt_with_arguments: ({ arg1, arg2 }) => text(`${arg1} ${arg2}`),
  test_prompt_with_embedded_resource: ({ resourceUri }) => embedded(resourceUri),
  test_prompt_with_image: () => image,
};
const described = (name) => ({ name, description: `The sample ${name}` });
const methods = {
  "tools/list": () => ({
    tools: Object.keys(tools).map((name) => ({ ...described(name), inputSchema: { type: "object", ...schemas[name] } })),
  }),
  "tools/call": ({ name, arguments: args }, io) => tools[name](args ?? {}, io),
  "prompts/list": () => ({ prompts: Object.keys(prompts).map(described) }),
  "prompts/get": ({ name, arguments: args }) => ({ messages: [{ role: "user", content: prompts[name](args) }] }),
  "resources/list": () => ({ resources: [{ ...described("text"), uri: "test://static-text" }] }),
  "resources/templates/list": () => ({ resourceTemplates: [] }),
  "resources/read": ({ uri }) => ({
    contents: [{ uri, mimeType: "text/plain", ...(uri.endsWith("binary") ? { blob: bytes } : { text: uri }) }],
  }),
  "completion/complete": ({ argument }) => ({ completion: { values: [`${argument.value}!`] } }),
};

const info = { name: "sample", version: "1" };
const capabilities = { tools: {}, prompts: {}, resources: { subscribe: true }, completions: {}, logging: {} };
// The pause lets a client handle a notification before the result, after which it would drop it.
const progressOf = (meta, notify) => async (progress) => {
  if (meta?.progressToken === undefined) return;
  await notify({ method: "notifications/progress", params: { progressToken: meta.progressToken, progress, total: 100 } });
  await sleep(50);
};

const sessions = new Map();
async function withSessions(request, response) {
  let transport = sessions.get(request.headers["mcp-session-id"]);
  if (!transport) {
    const server = new SessionServer(info, { capabilities });
    const subscribed = new Set();
    const handlers = { ...methods, "resources/subscribe": ({ uri }) => subscribed.add(uri) && {} };
    server.fallbackRequestHandler = async ({ method, params }, extra) =>
      handlers[method](params, {
        signal: extra.signal,
        progress: progressOf(params?._meta, extra.sendNotification),
        log: (data) => extra.sendNotification({ method: "notifications/message", params: { level: "info", data } }),
        // Like many servers, it asks for a model on the call's stream and for a person on the session's own.
        ask: (question) =>
          question.method.startsWith("sampling") ? extra.sendRequest(question, ResultSchema) : server.request(question, ResultSchema),
        announce: (uri) => subscribed.has(uri) && server.sendResourceUpdated({ uri }),
      });
    transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => sessions.set(id, transport),
    });
    await server.connect(transport);
  }
  await transport.handleRequest(request, response);
}

// A stateless tool runs again from its start with each answer. The answers so far travel in requestState.
const stateless = createMcpHandler(
  () => {
    const server = new StatelessServer(info, { capabilities });
    for (const [method, handler] of Object.entries(methods)) {
      server.setRequestHandler(method, ({ params }, { mcpReq }) => {
        const answers = [...JSON.parse(mcpReq.requestState() ?? "[]"), ...Object.values(mcpReq.inputResponses ?? {})];
        const requestState = JSON.stringify(answers);
        const { promise: asked, resolve } = Promise.withResolvers();
        const io = {
          signal: mcpReq.signal,
          progress: progressOf(mcpReq._meta, mcpReq.notify),
          log: (data) => mcpReq.log("info", data),
          ask: (question) =>
            answers.shift() ??
            new Promise(() => resolve({ resultType: "input_required", inputRequests: { question }, requestState })),
          announce: (uri) => stateless.notify.resourceUpdated(uri),
        };
        return Promise.race([handler(params, io), asked]);
      });
    }
    return server;
  },
  { legacy: "reject" },
);

const routes = { "/sessions": withSessions, "/stateless": toNodeHandler(stateless) };
const http = createServer((request, response) => routes[request.url](request, response));
http.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${http.address().port}`));
