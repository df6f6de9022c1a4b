package dev.sepia.core.token;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jwt.JWTClaimsSet;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Callers;
import dev.sepia.core.access.Credential;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Scope;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.binding.Grant;
import dev.sepia.core.binding.Grants;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.interfaces.AuthorisedInterface;
import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.json.Fields;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Mints every Interface token, and says whether one still holds. A token itself is never stored. */
@Service
public class InterfaceTokens implements BearerTokens {
    private static final String PROBE = "ownership_probe";
    private static final int CACHED_TOKENS = 10_000;
    private static final Duration REUSED_FOR = Duration.ofSeconds(30);

    private final Issuer issuer;
    private final SigningKeys keys;
    private final Grants grants;
    private final Callers callers;
    private final Audit audit;

    private final Cache<Bearer, String> bearers = Caffeine.newBuilder()
            .maximumSize(CACHED_TOKENS)
            .expireAfterWrite(REUSED_FOR)
            .build();

    /** Only the signature's verdict is kept, because it costs more than all the other checks together. */
    private final Cache<String, Signed> signed = Caffeine.newBuilder()
            .maximumSize(CACHED_TOKENS)
            .expireAfterWrite(InterfaceToken.LIFETIME)
            .build();

    InterfaceTokens(Issuer issuer, SigningKeys keys, Grants grants, Callers callers, Audit audit) {
        this.issuer = issuer;
        this.keys = keys;
        this.grants = grants;
        this.callers = callers;
        this.audit = audit;
    }

    /** The only time that the token's text is seen. */
    public record Issued(InterfaceToken token, String secret) {
        @Override
        public String toString() {
            return token.id().value();
        }
    }

    /** A token that holds at this moment, and whom it stands for. */
    public record Valid(InterfaceToken token, Caller caller) {}

    private record Bearer(
            PrincipalId subject,
            String credentialId,
            Scope scope,
            BindingId binding,
            long revision,
            String permission,
            String keyId) {}

    private record Signed(InterfaceToken token, String keyId) {}

    /** Exchanges the caller's credential. The audit record is committed before this returns. */
    public Issued exchange(Caller caller, InterfaceId target, @Nullable String permission) {
        if (caller.credential().kind() == Credential.Kind.INTERFACE_TOKEN) {
            throw ErrorCode.FORBIDDEN.exception("An Interface token cannot be exchanged for another.");
        }
        String checked = Fields.permission("permission", permission);
        String name = issuer.require();
        TokenId id = TokenId.next();
        Grant grant = grants.findAndAudit(caller, target, checked, id).orElseThrow(InterfaceTokens::notGranted);
        var token = new InterfaceToken(
                id,
                name,
                caller.subject(),
                grant,
                caller.scope(),
                caller.credential().id(),
                Instant.now().truncatedTo(ChronoUnit.SECONDS));
        return new Issued(token, keys.sign(token.claimsSet()));
    }

    @Override
    public String bearerFor(Caller caller, AuthorisedInterface target, String permission) {
        var key = new Bearer(
                caller.subject(),
                caller.credential().id(),
                caller.scope(),
                target.bindingId(),
                target.revision(),
                permission,
                keys.signingKeyId());
        return bearers.get(key, _ -> {
            Issued issued = exchange(caller, target.id(), permission);
            // A token for a later revision may be for another audience than the URL that the gateway is about to call.
            if (issued.token().grant().revision() != target.revision()) {
                throw notGranted();
            }
            return issued.secret();
        });
    }

    /**
     * Checks the token against the ledger as it is now: membership, binding, revision and ownership. Whoever receives
     * it must still compare {@link Grant#resource()} with its own URL.
     */
    public Optional<Valid> validate(String secret) {
        return Optional.ofNullable(signed.getIfPresent(secret))
                .or(() -> verify(secret))
                .filter(known -> keys.isPublished(known.keyId()))
                .map(Signed::token)
                .filter(token -> token.expiresAt().isAfter(Instant.now()))
                .flatMap(token -> callers.ofInterfaceToken(
                                token.subject(), token.grant().workspaceId(), token.callerScope(), token.credentialId())
                        .filter(caller -> grants.holds(caller, token.grant()))
                        .map(caller -> new Valid(token, caller)));
    }

    /** The same, and empty unless the token is for this audience. */
    public Optional<Valid> validate(String secret, String resource) {
        return validate(secret).filter(valid -> valid.token().grant().resource().equals(resource));
    }

    /** Mints a token that has no permission, and verifies it against the published keys. Only its id leaves here. */
    TokenId probe(WorkspaceId workspace, InterfaceId target, String resource) {
        TokenId id = TokenId.next();
        JWTClaimsSet claims = InterfaceToken.envelope(id, issuer.require(), resource, Instant.now())
                .subject(target.value())
                .claim("token_use", PROBE)
                .build();
        boolean verified = new TokenVerifier(keys, issuer.require(), PROBE)
                .verify(keys.sign(claims))
                .filter(probe -> probe.claims().getAudience().contains(resource))
                .isPresent();
        if (!verified) {
            throw ErrorCode.UNAVAILABLE.exception(
                    "token_unverifiable", "A new token did not verify against the published keys. Retry the step.");
        }
        audit.record(workspace, null, "interface_token.probed", target, Map.of("tokenId", id, "resource", resource));
        return id;
    }

    private Optional<Signed> verify(String secret) {
        Optional<Signed> known = issuer.url()
                .flatMap(name -> new TokenVerifier(keys, name, InterfaceToken.USE).verify(secret))
                .map(verified -> new Signed(InterfaceToken.of(verified.claims()), verified.keyId()));
        known.ifPresent(good -> signed.put(secret, good));
        return known;
    }

    private static SepiaException notGranted() {
        return ErrorCode.NOT_FOUND.exception(
                "You have no Ready oauth2 binding with this permission on this Interface. Its explain route says why.");
    }
}
