package dev.sepia.core.token;

import com.google.common.base.Suppliers;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import dev.sepia.core.storage.Identifier;
import dev.sepia.core.storage.NamedLocks;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** The issuer's ES256 keys. They are sealed in the vault, so every server and worker has the same ones. */
@Service
public class SigningKeys {
    static final JOSEObjectType ACCESS_TOKEN = new JOSEObjectType("at+jwt");

    private static final SealedName NAME = new SealedName("signing-keys/issuer");
    private static final Duration REREAD_AFTER = Duration.ofSeconds(10);
    private static final Duration ROTATE_AFTER = Duration.ofDays(90);

    private final Vault vault;
    private final JdbcClient jdbc;
    private final Audit audit;
    private final TransactionTemplate ownTransaction;
    private volatile Supplier<Loaded> loaded = loader();

    SigningKeys(Vault vault, JdbcClient jdbc, Audit audit, PlatformTransactionManager transactions) {
        this.vault = vault;
        this.jdbc = jdbc;
        this.audit = audit;
        // A key that has signed must not be rolled back with the work that first needed it.
        this.ownTransaction = new TransactionTemplate(transactions);
        ownTransaction.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
    }

    public record KeyId(String value) implements Identifier {}

    /** What anyone may know of a key. */
    public record Published(KeyId id, Instant signsFrom) {
        static Published of(KeyRing.Key key) {
            return new Published(new KeyId(key.jwk().getKeyID()), key.signsFrom());
        }
    }

    private record Loaded(ECKey key, JWSHeader header, JWSSigner signer, JWKSet published) {}

    /** The public keys, for the JWKS document and for verifying. */
    public JWKSource<SecurityContext> published() {
        return (selector, _) -> selector.select(loaded.get().published());
    }

    /** The one private key that signs now, for a JWT encoder. */
    public JWKSource<SecurityContext> signing() {
        return (selector, _) -> selector.select(new JWKSet(loaded.get().key()));
    }

    /**
     * Starts a rotation, and returns the keys that are published now.
     *
     * @param immediately for a key that may have leaked: withdraws every present key, and so every token signed by one
     */
    public List<Published> rotate(Caller caller, boolean immediately) {
        caller.requireOperator("rotate the signing keys");
        Instant now = Instant.now();
        KeyRing ring = change(caller.principalId(), old -> immediately ? KeyRing.fresh(now) : old.rotate(now));
        loaded = loader();
        return ring.published(now).stream().map(Published::of).toList();
    }

    public void rotateIfOld() {
        Instant now = Instant.now();
        var _ = change(
                null, ring -> ring.signing(now).signsFrom().plus(ROTATE_AFTER).isBefore(now) ? ring.rotate(now) : ring);
    }

    String sign(JWTClaimsSet claims) {
        Loaded keys = loaded.get();
        try {
            var token = new SignedJWT(keys.header(), claims);
            token.sign(keys.signer());
            return token.serialize();
        } catch (JOSEException failure) {
            throw new IllegalStateException(failure);
        }
    }

    String signingKeyId() {
        return loaded.get().key().getKeyID();
    }

    boolean isPublished(String keyId) {
        return loaded.get().published().getKeyByKeyId(keyId) != null;
    }

    private Supplier<Loaded> loader() {
        return Suppliers.memoizeWithExpiration(this::load, REREAD_AFTER);
    }

    private Loaded load() {
        KeyRing ring = vault.find(NAME, KeyRing.class).orElseGet(() -> change(null, UnaryOperator.identity()));
        Instant now = Instant.now();
        ECKey key = ring.signing(now).jwk();
        JWSHeader header = new JWSHeader.Builder(JWSAlgorithm.ES256)
                .type(ACCESS_TOKEN)
                .keyID(key.getKeyID())
                .build();
        List<JWK> published = ring.published(now).stream()
                .<JWK>map(each -> each.jwk().toPublicJWK())
                .toList();
        try {
            return new Loaded(key, header, new ECDSASigner(key), new JWKSet(published));
        } catch (JOSEException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private KeyRing change(@Nullable PrincipalId by, UnaryOperator<KeyRing> change) {
        return ownTransaction.execute(_ -> {
            NamedLocks.take(jdbc, NAME.value());
            Optional<KeyRing> stored = vault.find(NAME, KeyRing.class);
            KeyRing ring = change.apply(stored.orElseGet(() -> KeyRing.fresh(Instant.now())));
            if (!stored.equals(Optional.of(ring))) {
                vault.put(NAME, ring);
                Published newest = Published.of(ring.keys().getLast());
                audit.record(null, by, "signing_key.created", newest.id(), Map.of("signsFrom", newest.signsFrom()));
            }
            return ring;
        });
    }
}
