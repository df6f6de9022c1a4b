package dev.sepia.gateway.connection.oauth;

import com.nimbusds.oauth2.sdk.as.AuthorizationServerMetadata;

/**
 * What a server's metadata says at this moment.
 *
 * @param scopes what to ask a person for at first
 */
public record Discovered(Provider provider, ScopeSet scopes, AuthorizationServerMetadata metadata) {}
