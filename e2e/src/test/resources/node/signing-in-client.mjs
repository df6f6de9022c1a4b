// An MCP client that knows only the gateway's URL. It prints the link for its person, and reads where the browser ended.
import { createInterface } from 'node:readline';
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';

const [gateway, clientMetadataUrl] = process.argv.slice(2);
const redirectUrl = 'http://localhost:49152/callback';
const kept = {};
const authProvider = {
  redirectUrl,
  clientMetadataUrl,
  clientMetadata: {
    client_name: 'Story agent',
    redirect_uris: [redirectUrl],
    grant_types: ['authorization_code', 'refresh_token'],
    token_endpoint_auth_method: 'none',
  },
  clientInformation: () => kept.client,
  saveClientInformation: (client) => void (kept.client = client),
  tokens: () => kept.tokens,
  saveTokens: (tokens) => void (kept.tokens = tokens),
  codeVerifier: () => kept.verifier,
  saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
  discoveryState: () => kept.discovery,
  saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
  redirectToAuthorization: (url) => console.log(url.href),
};
const newTransport = () => new StreamableHTTPClientTransport(new URL(gateway), { authProvider });
const newClient = () => new Client({ name: 'story', version: '1' });

const first = newTransport();
await newClient().connect(first).catch((failure) => {
  if (!(failure instanceof UnauthorizedError)) throw failure;
});
for await (const callback of createInterface({ input: process.stdin })) {
  await first.finishAuth(new URL(callback).searchParams);
  break;
}

const client = newClient();
await client.connect(newTransport());
const { tools } = await client.listTools();
const call = async () => (await client.callTool({ name: tools[0].name, arguments: {} })).content[0].text;
const results = [await call()];
kept.tokens.access_token = 'expired';
results.push(await call());
console.log(JSON.stringify({ tool: tools[0].name, results, clientId: kept.client.client_id, token: kept.tokens.access_token }));
process.exit(0);
