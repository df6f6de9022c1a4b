// A page that adds what you type to the wiki's journal: `node server.mjs URL ISSUER CLIENT_ID`. It holds no credential of its own.
import { createHash, randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const [url, issuer, clientId] = process.argv.slice(2);
const { origin, hostname, port } = new URL(url);
const client = { client_id: clientId, redirect_uri: `${origin}/callback` };
const sessions = new Map();
const random = () => randomBytes(32).toString("base64url");

async function call(address, token, body) {
  const reply = await fetch(address, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json", Accept: "application/json, text/event-stream" },
    body: body && JSON.stringify(body),
  });
  if (!reply.ok) throw new Error(`${address} answered ${reply.status}.`);
  return reply.json();
}

function signIn() {
  const [id, state, verifier] = [random(), random(), random()];
  sessions.set(id, { state, verifier });
  setTimeout(() => sessions.delete(id), 5 * 60_000);
  const query = new URLSearchParams({
    ...client,
    response_type: "code",
    scope: "openid capsules:read",
    state,
    code_challenge: createHash("sha256").update(verifier).digest("base64url"),
    code_challenge_method: "S256",
  });
  return [302, "", { Location: `${issuer}/oauth/authorize?${query}`, "Set-Cookie": `scribe=${id}; HttpOnly; SameSite=Lax` }];
}

async function finishSignIn(session, query) {
  if (!session || query.get("state") !== session.state) throw new Error("This sign-in is not the one that you began.");
  if (!query.has("code")) throw new Error(query.get("error_description") ?? "The sign-in was refused.");
  const reply = await fetch(`${issuer}/oauth/token`, {
    method: "POST",
    body: new URLSearchParams({ ...client, grant_type: "authorization_code", code: query.get("code"), code_verifier: session.verifier }),
  });
  session.token = (await reply.json()).access_token;
  return [302, "", { Location: "/" }];
}

// The listing holds only what this app was granted, whatever else the person may use.
async function addToJournal(token, entry) {
  const workspaceId = (await call(`${issuer}/oauth/userinfo`, token)).takosumi.workspace_id;
  const query = new URLSearchParams({ workspaceId, type: "mcp.server", permission: "mcp.invoke" });
  const [wiki] = (await call(`${issuer}/api/v1/interfaces?${query}`, token)).interfaces;
  if (!wiki) throw new Error("Scribe may no longer use the wiki.");
  const exchanged = await call(`${issuer}/api/v1/interfaces/${wiki.metadata.id}/token`, token, { permission: "mcp.invoke" });
  // The wiki keeps no MCP sessions, so one request is enough.
  const { result, error } = await call(wiki.status.resolvedInputs.endpoint, exchanged.access_token, {
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name: "add_to_page", arguments: { page: "journal.md", text: entry } },
  });
  return error?.message ?? result.content[0].text;
}

async function route(request) {
  const { pathname, searchParams } = new URL(request.url, origin);
  const session = sessions.get(/(?:^|; )scribe=([\w-]+)/.exec(request.headers.cookie)?.[1]);
  if (pathname === "/callback") return finishSignIn(session, searchParams);
  if (pathname !== "/") return [404];
  if (!session?.token) return signIn();
  if (request.method !== "POST") {
    const form = `<form method="post"><input name="entry" required autofocus> <button>Add to the journal</button></form>`;
    return [200, `<!doctype html><title>Scribe</title>${form}`, { "Content-Type": "text/html" }];
  }
  if ((request.headers.origin ?? origin) !== origin) return [403];
  return [200, await addToJournal(session.token, new URLSearchParams(await text(request)).get("entry"))];
}

createServer(async (request, response) => {
  const [status, body, headers] = await route(request).catch((problem) => [502, problem.message]);
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8", ...headers }).end(body);
}).listen(Number(port), hostname, () => console.log(origin));
