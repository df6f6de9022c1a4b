// A wiki server with many spaces: `node server.mjs [PORT]`. Anyone who reaches it can read pages; writing takes a Sepia token.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const MAXIMUM_REQUEST_BYTES = 1024 * 1024;
const LOCAL = /^(127\.0\.0\.1|localhost)(:\d+)?$/;
const ROUTE = /^\/(?<name>[a-z0-9-]+)(?<rest>\/mcp|\/pages|\/pages\/(?<page>[^/]+))?$/;

const spaces = new Map(existsSync("spaces.json") ? JSON.parse(readFileSync("spaces.json", "utf8")) : []);

function save() {
  writeFileSync("spaces.json.new", JSON.stringify([...spaces]), { flush: true, mode: 0o600 });
  renameSync("spaces.json.new", "spaces.json");
}

const text = { type: "string", minLength: 1 };
const tools = [
  {
    name: "add_to_page",
    description: "Add a paragraph to a page, such as plans.md. A page that does not exist is created.",
    inputSchema: { type: "object", properties: { page: text, text }, required: ["page", "text"] },
    annotations: { destructiveHint: false },
    run(space, { page, text }, author) {
      space.paragraphs.push({ page, text, author });
      save();
      return `Added to ${page}.`;
    },
  },
  {
    name: "read_page",
    description: "Read a page.",
    inputSchema: { type: "object", properties: { page: text }, required: ["page"] },
    annotations: { readOnlyHint: true },
    run: (space, { page }) => contentOf(space, page) || "There is no such page.",
  },
];

function contentOf(space, page) {
  const paragraphs = space.paragraphs.filter((paragraph) => paragraph.page === page);
  return paragraphs.map(({ text, author }) => `${text} (${author})`).join("\n\n");
}

// The first request for a name sets its key. Closing keeps the pages, so that a replaced resource loses nothing.
async function administer(request, name) {
  const key = createHash("sha256").update(request.headers.authorization ?? "").digest("hex");
  const space = spaces.get(name) ?? { key, paragraphs: [] };
  if (!request.headers.authorization || (space.settings && space.key !== key)) return [403];
  const { url, issuer, proof } = await json(request);
  spaces.set(name, { ...space, key, settings: request.method === "PUT" ? { url, issuer, proof } : undefined });
  save();
  return [204];
}

// Asking the issuer on every call, and not only checking a signature, makes a revocation hold at once.
async function authorOf(request, { url, issuer, proof }) {
  const reply = await fetch(`${issuer}/oauth/userinfo`, { headers: { Authorization: request.headers.authorization ?? "" } });
  const claims = reply.ok ? await reply.json() : {};
  const forThisSpace = claims.aud === `${url}/mcp` && proof === `sepia-ownership=${claims.takosumi?.capsule_id}`;
  return forThisSpace && claims.token_use === "interface_oauth" && claims.scope === "mcp.invoke" ? claims.sub : null;
}

function answer(space, { method, params }, author) {
  switch (method) {
    case "initialize":
      return { result: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: { name: "wiki", version: "1" } } };
    case "ping":
      return { result: {} };
    case "tools/list":
      return { result: { tools } };
    case "tools/call": {
      const tool = tools.find(({ name }) => name === params?.name);
      if (!tool?.inputSchema.required.every((name) => typeof params.arguments?.[name] === "string" && params.arguments[name])) {
        return { error: { code: -32602, message: "No such tool, or an argument is missing." } };
      }
      return { result: { content: [{ type: "text", text: tool.run(space, params.arguments, author) }] } };
    }
    default:
      return { error: { code: -32601, message: "No such method." } };
  }
}

async function serveMcp(request, space) {
  if (request.method !== "POST") return [405];
  const author = await authorOf(request, space.settings);
  if (!author) return [401];
  const message = await json(request);
  if (message.id === undefined) return [202];
  return [200, JSON.stringify({ jsonrpc: "2.0", id: message.id, ...answer(space, message, author) }), "application/json"];
}

function index(space) {
  const escape = (name) => name.replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const pages = [...new Set(space.paragraphs.map(({ page }) => page))];
  const links = pages.map((page) => `<li><a href="pages/${encodeURIComponent(page)}">${escape(page)}</a>`);
  return `<!doctype html><title>Wiki</title><h1>Wiki</h1><ul>${links.join("") || "No pages yet."}</ul>`;
}

async function route(request) {
  // A web page in a browser on this machine must not reach the spaces under a name of its own.
  if (!LOCAL.test(request.headers.host)) return [403];
  if (request.headers["content-length"] > MAXIMUM_REQUEST_BYTES) return [413];
  const path = request.url.split("?")[0];
  if (path === "/.well-known/sepia-ownership") {
    return [200, [...spaces.values()].flatMap(({ settings }) => settings?.proof ?? []).join("\n")];
  }
  const { name, rest, page } = ROUTE.exec(path)?.groups ?? {};
  if (name && !rest && ["PUT", "DELETE"].includes(request.method)) return administer(request, name);
  const space = spaces.get(name);
  if (!space?.settings || !rest) return [404];
  if (rest === "/mcp") return serveMcp(request, space);
  if (!page) return [200, index(space), "text/html"];
  const content = contentOf(space, decodeURIComponent(page));
  return content ? [200, content] : [404, "There is no such page."];
}

const server = createServer(async (request, response) => {
  const [status, body, type = "text/plain"] = await route(request).catch(() => [400]);
  response.writeHead(status, { "Content-Type": `${type}; charset=utf-8`, "X-Content-Type-Options": "nosniff" }).end(body);
});
server.listen(Number(process.argv[2] ?? 7420), "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
