package dev.sepia.gateway.connection.oauth;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.nimbusds.oauth2.sdk.GrantType;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.client.ClientInformation;
import com.nimbusds.oauth2.sdk.client.ClientMetadata;
import com.nimbusds.oauth2.sdk.client.ClientRegistrationRequest;
import com.nimbusds.oauth2.sdk.client.ClientRegistrationResponse;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.Issuer;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Makes Sepia known to an authorization server. Each issuer has a redirect URI of its own, so that one's answer is not
 * taken for another's (RFC 9700, section 4.4.2).
 */
@Component
public class ClientRegistrations {
    public static final String CALLBACKS = "/connections/callback/";
    public static final String DOCUMENTS = "/.well-known/sepia-client/";

    private static final ClientAuthenticationMethod NONE = ClientAuthenticationMethod.NONE;
    private static final List<ClientAuthenticationMethod> METHODS = List.of(
            ClientAuthenticationMethod.CLIENT_SECRET_BASIC, ClientAuthenticationMethod.CLIENT_SECRET_POST, NONE);

    private final Issuer sepia;
    private final GuardedSender sender;
    private final ProviderDiscovery discovery;

    ClientRegistrations(Issuer sepia, GuardedSender sender, ProviderDiscovery discovery) {
        this.sepia = sepia;
        this.sender = sender;
        this.discovery = discovery;
    }

    public record Registered(OAuthClient client, @Nullable String secret) {
        @Override
        public String toString() {
            return client.toString();
        }
    }

    /** A client that an admin has registered by hand. */
    public Registered given(Discovered server, String clientId, @Nullable String secret) {
        return registered(server, OAuthClient.Registration.PRE_REGISTERED, clientId, preferredMethod(server), secret);
    }

    /** By a Client ID Metadata Document if the server reads them and Sepia has an HTTPS address, and else dynamically. */
    public Registered automatically(Discovered server) {
        if (sepia.require().startsWith("https:")
                && Boolean.TRUE.equals(server.metadata().getCustomParameter("client_id_metadata_document_supported"))) {
            return registered(
                    server,
                    OAuthClient.Registration.METADATA_DOCUMENT,
                    documentUrl(server.provider().key()),
                    NONE,
                    null);
        }
        return dynamically(server);
    }

    /** By RFC 7591. */
    public Registered dynamically(Discovered server) {
        String byHand = " Register an OAuth client at %s with the redirect URI %s, and give Sepia its id and secret."
                .formatted(
                        server.provider().issuer(), callback(server.provider().key()));
        URI endpoint = server.metadata().getRegistrationEndpointURI();
        if (endpoint == null) {
            throw needsClient("The authorization server does not let Sepia register itself." + byHand);
        }
        ClientAuthenticationMethod method = preferredMethod(server);
        var request = new ClientRegistrationRequest(
                discovery.address("registration_endpoint", endpoint.toString()),
                describe(server.provider().key(), method),
                null);
        try {
            var response = ClientRegistrationResponse.parse(sender.send(request.toHTTPRequest()));
            if (!response.indicatesSuccess()) {
                throw needsClient(OAuthFailures.refused(
                                        "to register Sepia",
                                        response.toErrorResponse().getErrorObject())
                                .getMessage()
                        + byHand);
            }
            ClientInformation client = response.toSuccessResponse().getClientInformation();
            return registered(
                    server,
                    OAuthClient.Registration.DYNAMIC,
                    client.getID().getValue(),
                    requireNonNullElse(client.getMetadata().getTokenEndpointAuthMethod(), method),
                    client.getSecret() == null ? null : client.getSecret().getValue());
        } catch (ParseException | IllegalArgumentException _) {
            throw needsClient(
                    "The authorization server's answer to Sepia's registration is not valid by RFC 7591." + byHand);
        }
    }

    /** False once Sepia's own address has changed. */
    public boolean isCurrent(OAuthClient client) {
        return client.redirectUri().equals(callback(client.provider().key()));
    }

    /** The Client ID Metadata Document for one issuer. It is public, and the same whether or not a Connection uses it. */
    public Map<String, Object> document(String key) {
        if (!key.matches("[0-9a-f]{32}")) {
            throw ErrorCode.NOT_FOUND.exception("There is no such client.");
        }
        Map<String, Object> document = describe(key, NONE).toJSONObject();
        document.put("client_id", documentUrl(key));
        return document;
    }

    private Registered registered(
            Discovered server,
            OAuthClient.Registration how,
            String clientId,
            ClientAuthenticationMethod method,
            @Nullable String secret) {
        boolean isPublic = Strings.isNullOrEmpty(secret) || method.equals(NONE);
        if (!clientId.matches("[ -~]{1,2048}") || (!isPublic && !METHODS.contains(method))) {
            throw OAuthFailures.unusable(
                    "The client's id must be 1 to 2048 ASCII characters, and it must authenticate by a secret or not at all.");
        }
        var client = new OAuthClient(
                server.provider(),
                how,
                clientId,
                (isPublic ? NONE : method).getValue(),
                callback(server.provider().key()));
        return new Registered(client, isPublic ? null : secret);
    }

    private ClientMetadata describe(String key, ClientAuthenticationMethod method) {
        var metadata = new ClientMetadata();
        metadata.setName("Sepia");
        metadata.setURI(URI.create(sepia.require()));
        metadata.setRedirectionURI(callback(key));
        metadata.setGrantTypes(Set.of(GrantType.AUTHORIZATION_CODE, GrantType.REFRESH_TOKEN));
        metadata.setResponseTypes(Set.of(ResponseType.CODE));
        metadata.setTokenEndpointAuthMethod(method);
        metadata.setCustomField("application_type", sepia.require().startsWith("https:") ? "web" : "native");
        return metadata;
    }

    private static ClientAuthenticationMethod preferredMethod(Discovered server) {
        List<ClientAuthenticationMethod> offered =
                requireNonNullElse(server.metadata().getTokenEndpointAuthMethods(), METHODS);
        return METHODS.stream()
                .filter(offered::contains)
                .findFirst()
                .orElseThrow(() -> OAuthFailures.unusable(
                        "The authorization server takes none of client_secret_basic, client_secret_post and none."));
    }

    private URI callback(String key) {
        return URI.create(sepia.require() + CALLBACKS + key);
    }

    private String documentUrl(String key) {
        return sepia.require() + DOCUMENTS + key;
    }

    private static SepiaException needsClient(String message) {
        return ErrorCode.FAILED_PRECONDITION.exception("oauth_client_required", message);
    }
}
