// Asks Sepia about a bearer token on every request, so that a revoked binding is refused at once.

/** Returns the token's claims if it is good for this resource, and null if not. Throws if Sepia cannot say. */
export async function validate(authorization, { issuer, resource }) {
  if (!/^Bearer \S+$/i.test(authorization ?? "")) return null;
  const reply = await fetch(new URL("/oauth/userinfo", issuer), {
    headers: { authorization },
    redirect: "error",
    signal: AbortSignal.timeout(5000),
  });
  if (reply.status === 401 || reply.status === 403) return null;
  if (!reply.ok) throw new Error(`Sepia answered ${reply.status}.`);
  const claims = await reply.json();
  // UserInfo also answers for sign-in tokens and for other servers' tokens, so all three must be compared.
  const good = claims.token_use === "interface_oauth" && claims.aud === resource && claims.scope === "mcp.invoke";
  return good ? claims : null;
}
