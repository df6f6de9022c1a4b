package dev.sepia.gateway.connection;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.sepia.gateway.connection.oauth.ScopeSet;
import java.time.Instant;

/**
 * One person's consent at a Connection's authorization server.
 *
 * @param revision tells it from every other sign-in, the same person's earlier ones too
 * @param missingScopes what the server has asked for since, and the next sign-in will request
 */
public record SignIn(@JsonIgnore long revision, ScopeSet scopes, ScopeSet missingScopes, Instant signedInAt) {}
