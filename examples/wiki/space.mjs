// Opens or closes a space for OpenTofu's provisioners: `node space.mjs PUT|DELETE`.
const { SPACE_URL, ADMIN_KEY, ISSUER, PROOF } = process.env;

const reply = await fetch(SPACE_URL, {
  method: process.argv[2],
  headers: { Authorization: `Bearer ${ADMIN_KEY}` },
  body: JSON.stringify({ url: SPACE_URL, issuer: ISSUER, proof: PROOF }),
}).catch(() => null);

if (!reply?.ok) {
  console.error(reply ? `${SPACE_URL} answered ${reply.status}.` : `No wiki server answers at ${SPACE_URL}. Start server.mjs.`);
  process.exit(1);
}
