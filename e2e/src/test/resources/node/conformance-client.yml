# The client scenarios that a Connection is expected to fail. The suite fails if one of them passes.
client:
  # It accepts only one fixed URL as the client's id, and Sepia's document is at Sepia's own address.
  - auth/basic-cimd
  # The server publishes no metadata. Sepia does not guess endpoints, nor go on without a promise of PKCE.
  - auth/2025-03-26-oauth-endpoint-fallback
  # Extensions that sign in a machine, or go through an enterprise's identity provider. A Connection signs in people.
  - auth/client-credentials-basic
  - auth/client-credentials-jwt
  - auth/cross-app-access-complete-flow
