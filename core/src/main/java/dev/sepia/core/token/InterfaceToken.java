package dev.sepia.core.token;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jwt.JWTClaimsSet;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Scope;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.binding.Grant;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * What an Interface token says.
 *
 * @param callerScope of the credential that was exchanged, so that the exchange adds no power
 * @param credentialId of the credential that was exchanged
 */
public record InterfaceToken(
        TokenId id,
        String issuer,
        PrincipalId subject,
        Grant grant,
        Scope callerScope,
        String credentialId,
        Instant issuedAt) {
    /** Clients refuse more than 60 seconds by their own clock, which may run a little behind. */
    public static final Duration LIFETIME = Duration.ofSeconds(55);

    static final String USE = "interface_oauth";

    public Instant expiresAt() {
        return issuedAt.plus(LIFETIME);
    }

    /** As the JWT, UserInfo and introspection give them. Times are seconds, and {@code aud} is one string. */
    public Map<String, Object> claims() {
        return claimsSet().toJSONObject();
    }

    JWTClaimsSet claimsSet() {
        Map<String, Object> ids = new LinkedHashMap<>();
        ids.put("workspace_id", grant.workspaceId().value());
        if (grant.capsuleId() != null) {
            ids.put("capsule_id", grant.capsuleId().value());
        }
        ids.put("interface_id", grant.interfaceId().value());
        ids.put("interface_binding_id", grant.bindingId().value());
        ids.put("interface_resolved_revision", grant.revision());
        return envelope(id, issuer, grant.resource(), issuedAt)
                .subject(subject.value())
                .claim("scope", grant.permission())
                .claim("token_use", USE)
                .claim("takosumi", ids)
                .claim("sepia", Map.of("caller_scope", callerScope.name(), "credential_id", credentialId))
                .build();
    }

    static JWTClaimsSet.Builder envelope(TokenId id, String issuer, String resource, Instant issuedAt) {
        return new JWTClaimsSet.Builder()
                .jwtID(id.value())
                .issuer(issuer)
                .audience(resource)
                .claim("client_id", resource)
                .issueTime(Date.from(issuedAt))
                .expirationTime(Date.from(issuedAt.plus(LIFETIME)));
    }

    /** For claims whose signature has been verified. */
    static InterfaceToken of(JWTClaimsSet verified) {
        JsonNode claims = Json.MAPPER.valueToTree(verified.toJSONObject());
        JsonNode ids = claims.path("takosumi");
        var grant = new Grant(
                new WorkspaceId(text(ids, "workspace_id")),
                ids.has("capsule_id") ? new CapsuleId(text(ids, "capsule_id")) : null,
                new InterfaceId(text(ids, "interface_id")),
                new BindingId(text(ids, "interface_binding_id")),
                ids.required("interface_resolved_revision").longValue(),
                text(claims, "aud"),
                text(claims, "scope"));
        return new InterfaceToken(
                new TokenId(text(claims, "jti")),
                text(claims, "iss"),
                new PrincipalId(text(claims, "sub")),
                grant,
                Scope.valueOf(text(claims.path("sepia"), "caller_scope")),
                text(claims.path("sepia"), "credential_id"),
                Instant.ofEpochSecond(claims.required("iat").longValue()));
    }

    private static String text(JsonNode object, String name) {
        return requireNonNull(object.required(name).stringValue());
    }
}
