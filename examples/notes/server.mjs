// An MCP server (Streamable HTTP, 2025-11-25) that keeps notes in the current directory. It needs only Node.js.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { validate } from "./token.mjs";

const { NOTES_PORT, NOTES_ISSUER, NOTES_PROOF } = process.env;
const AUDIENCE = { issuer: NOTES_ISSUER, resource: `http://127.0.0.1:${NOTES_PORT}/mcp` };
const PROTOCOL = "2025-11-25";
const MAXIMUM_REQUEST_BYTES = 1024 * 1024;
const LOCAL = /^(https?:\/\/)?(127\.0\.0\.1|localhost)(:\d+)?$/;

const notes = existsSync("notes.json") ? JSON.parse(readFileSync("notes.json", "utf8")) : [];

const tools = [
  {
    name: "add_note",
    description: "Add a note to the team's notebook.",
    inputSchema: { type: "object", properties: { text: { type: "string" } }, required: ["text"] },
    annotations: { destructiveHint: false },
    run({ text }) {
      const note = { id: notes.length + 1, text: words("text", text), createdAt: new Date().toISOString() };
      writeFileSync("notes.json.new", JSON.stringify([...notes, note], null, 2), { flush: true });
      renameSync("notes.json.new", "notes.json");
      notes.push(note);
      return `Saved note ${note.id}.`;
    },
  },
  {
    name: "search_notes",
    description: "Find the notes that hold every word of the query.",
    inputSchema: { type: "object", properties: { query: { type: "string" } }, required: ["query"] },
    annotations: { readOnlyHint: true },
    run({ query }) {
      const wanted = words("query", query).toLowerCase().split(/\s+/);
      return show(notes.filter((note) => wanted.every((word) => note.text.toLowerCase().includes(word))));
    },
  },
  {
    name: "list_notes",
    description: "List the newest notes.",
    inputSchema: { type: "object", properties: { limit: { type: "integer", minimum: 1, default: 20 } } },
    annotations: { readOnlyHint: true },
    run({ limit = 20 }) {
      if (!Number.isInteger(limit) || limit < 1) throw new Error("limit must be a whole number of at least 1.");
      return show(notes.slice(-limit));
    },
  },
];

function words(name, value) {
  if (typeof value !== "string" || !value.trim()) throw new Error(`${name} must be some text.`);
  return value.trim();
}

function show(found) {
  const lines = found.map((note) => `#${note.id} (${note.createdAt.slice(0, 10)}) ${note.text}`);
  return lines.reverse().join("\n") || "No notes.";
}

function call(params) {
  const tool = tools.find(({ name }) => name === params?.name);
  if (!tool) return { error: { code: -32602, message: "No such tool." } };
  try {
    return { result: { content: [{ type: "text", text: tool.run(params.arguments ?? {}) }] } };
  } catch (problem) {
    return { result: { content: [{ type: "text", text: problem.message }], isError: true } };
  }
}

function answer({ method, params }) {
  switch (method) {
    case "initialize":
      return {
        result: { protocolVersion: PROTOCOL, capabilities: { tools: {} }, serverInfo: { name: "notes", version: "1.0.0" } },
      };
    case "ping":
      return { result: {} };
    case "tools/list":
      return { result: { tools } };
    case "tools/call":
      return call(params);
    default:
      return { error: { code: -32601, message: "No such method." } };
  }
}

const server = createServer(async (request, response) => {
  const { host, origin = host, "content-length": length } = request.headers;
  const reply = (status, body) =>
    response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify({ jsonrpc: "2.0", ...body }));
  // A web page in a browser on this machine must not reach the notes.
  if (!LOCAL.test(host) || !LOCAL.test(origin)) return response.writeHead(403).end();
  if (request.url === "/.well-known/sepia-ownership") return response.end(`${NOTES_PROOF}\n`);
  if (request.url !== "/mcp") return response.writeHead(404).end();
  if (request.method !== "POST") return response.writeHead(405, { Allow: "POST" }).end();
  if (length > MAXIMUM_REQUEST_BYTES) return response.writeHead(413).end();

  try {
    const caller = await validate(request.headers.authorization, AUDIENCE);
    if (!caller) return response.writeHead(401, { "WWW-Authenticate": 'Bearer error="invalid_token"' }).end();
  } catch (problem) {
    console.error(`Could not validate a token: ${problem.message}`);
    return response.writeHead(503).end();
  }

  const message = await json(request).catch(() => null);
  if (message?.jsonrpc !== "2.0") return reply(400, { id: null, error: { code: -32600, message: "Not JSON-RPC." } });
  if (message.id === undefined || !message.method) return response.writeHead(202).end();
  reply(200, { id: message.id, ...answer(message) });
});

server.on("error", (problem) => process.send({ problem: problem.message }));
server.listen(Number(NOTES_PORT), "127.0.0.1", () => {
  writeFileSync("server.pid", String(process.pid));
  setInterval(() => {
    if (!existsSync("server.pid") || readFileSync("server.pid", "utf8") !== String(process.pid)) process.exit();
  }, 200);
  process.send({});
});
