package dev.sepia.gateway.connection.oauth;

import com.google.common.base.CharMatcher;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.as.AuthorizationServerMetadata;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import dev.sepia.core.json.Json;
import dev.sepia.core.outbound.OutboundGuard;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.apache.hc.client5.http.impl.DefaultSchemePortResolver;
import org.apache.hc.core5.http.HttpHost;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Finds a server's authorization server: RFC 9728, then RFC 8414 or OpenID Connect Discovery. */
@Component
public class ProviderDiscovery {
    private static final String RESOURCE = "/.well-known/oauth-protected-resource";
    private static final String OAUTH = "/.well-known/oauth-authorization-server";
    private static final String OPENID = "/.well-known/openid-configuration";
    private static final String OFFLINE_ACCESS = "offline_access";

    private final GuardedSender sender;
    private final OutboundGuard guard;

    ProviderDiscovery(GuardedSender sender, OutboundGuard guard) {
        this.sender = sender;
        this.guard = guard;
    }

    /**
     * Empty if the server publishes no way to sign in.
     *
     * @param challenge present if the server turned down a request without credentials
     */
    public Optional<Discovered> discover(URI endpoint, Optional<Challenge> challenge) {
        Optional<JsonNode> published = firstDocument(
                challenge
                        .flatMap(Challenge::metadataUrl)
                        .map(url -> List.of(address("resource_metadata", url)))
                        .orElseGet(() -> List.of(at(endpoint, RESOURCE + path(endpoint)), at(endpoint, RESOURCE))),
                "resource");
        ScopeSet demanded = challenge.map(Challenge::scopes).orElseGet(() -> ScopeSet.parse(""));
        if (published.isEmpty()) {
            return challenge.flatMap(_ -> ownIssuer(endpoint)).map(metadata -> checked(metadata, endpoint, demanded));
        }
        URI resource = address("resource", published.get().path("resource").stringValue(""));
        if (!isWithin(endpoint, resource)) {
            if (challenge.isEmpty()) {
                return Optional.empty();
            }
            throw OAuthFailures.unusable(
                    "The server asks for tokens that are meant for another resource, %s.".formatted(resource));
        }
        var supported = new ScopeSet(published
                .get()
                .path("scopes_supported")
                .valueStream()
                .map(scope -> scope.stringValue(""))
                .toList());
        URI issuer = address(
                "authorization server",
                published.get().path("authorization_servers").path(0).stringValue(""));
        return Optional.of(checked(metadataOf(issuer), resource, demanded.isEmpty() ? supported : demanded));
    }

    private AuthorizationServerMetadata metadataOf(URI issuer) {
        String path = path(issuer);
        AuthorizationServerMetadata metadata = firstDocument(
                        List.of(at(issuer, OAUTH + path), at(issuer, OPENID + path), at(issuer, path + OPENID)),
                        "issuer")
                .map(ProviderDiscovery::parse)
                .orElseThrow(() ->
                        OAuthFailures.unusable("The authorization server %s publishes no metadata.".formatted(issuer)));
        URI named = address("issuer", metadata.getIssuer().getValue());
        if (!isWithin(named, issuer) || !isWithin(issuer, named)) {
            throw OAuthFailures.unusable("The metadata of %s names another issuer, %s.".formatted(issuer, named));
        }
        return metadata;
    }

    /** A server of MCP 2025-03-26 has no resource metadata, and is its own authorization server. */
    private Optional<AuthorizationServerMetadata> ownIssuer(URI endpoint) {
        return firstDocument(List.of(at(endpoint, OAUTH)), "issuer")
                .map(ProviderDiscovery::parse)
                .filter(metadata ->
                        isWithin(address("issuer", metadata.getIssuer().getValue()), at(endpoint, "")));
    }

    private Discovered checked(AuthorizationServerMetadata metadata, URI resource, ScopeSet scopes) {
        List<CodeChallengeMethod> methods = metadata.getCodeChallengeMethods();
        if (methods == null || !methods.contains(CodeChallengeMethod.S256)) {
            throw OAuthFailures.unusable(
                    "The authorization server %s does not offer PKCE with S256, which MCP requires."
                            .formatted(metadata.getIssuer()));
        }
        URI revocation = metadata.getRevocationEndpointURI();
        var provider = new Provider(
                metadata.getIssuer().getValue(),
                address("authorization_endpoint", String.valueOf(metadata.getAuthorizationEndpointURI())),
                address("token_endpoint", String.valueOf(metadata.getTokenEndpointURI())),
                revocation == null ? null : address("revocation_endpoint", revocation.toString()),
                resource);
        // Alone, it would take the place of the scopes that the server grants by default.
        boolean offline = !scopes.isEmpty()
                && metadata.getScopes() != null
                && metadata.getScopes().contains(OFFLINE_ACCESS);
        return new Discovered(provider, offline ? scopes.and(ScopeSet.parse(OFFLINE_ACCESS)) : scopes, metadata);
    }

    /** Many sites answer every path with a page, so only JSON with the required member counts. */
    private Optional<JsonNode> firstDocument(List<URI> candidates, String member) {
        for (URI url : new LinkedHashSet<>(candidates)) {
            HTTPResponse response = sender.get(url);
            try {
                JsonNode document = Json.MAPPER.readTree(response.getBody());
                if (response.indicatesSuccess() && document.has(member)) {
                    return Optional.of(document);
                }
            } catch (JacksonException _) {
                // The next address may have it.
            }
        }
        return Optional.empty();
    }

    /** A URL from metadata. One that a browser is sent to must be as secure as one that Sepia dials. */
    URI address(String what, String text) {
        if (!text.matches("(?i)https?://[!-~&&[^#]]{1,2000}")) {
            throw OAuthFailures.unusable("The server's OAuth metadata has no valid %s.".formatted(what));
        }
        try {
            var url = new URI(text);
            guard.requireEndpoint(url);
            return url;
        } catch (URISyntaxException _) {
            throw OAuthFailures.unusable("The %s in the server's OAuth metadata is no URL.".formatted(what));
        }
    }

    private static AuthorizationServerMetadata parse(JsonNode document) {
        try {
            return AuthorizationServerMetadata.parse(document.toString());
        } catch (ParseException | IllegalArgumentException _) {
            throw OAuthFailures.unusable("The authorization server's metadata is not valid by RFC 8414.");
        }
    }

    /** Whether the URL has the other's origin, and its path or one below that. */
    private static boolean isWithin(URI url, URI other) {
        return url.getScheme().equalsIgnoreCase(other.getScheme())
                && url.getHost().equalsIgnoreCase(other.getHost())
                && port(url) == port(other)
                && (path(url) + "/").startsWith(path(other) + "/");
    }

    private static int port(URI url) {
        return DefaultSchemePortResolver.INSTANCE.resolve(HttpHost.create(url));
    }

    private static String path(URI url) {
        return CharMatcher.is('/').trimTrailingFrom(url.getRawPath());
    }

    private static URI at(URI origin, String path) {
        return URI.create(origin.getScheme() + "://" + origin.getRawAuthority() + path);
    }
}
