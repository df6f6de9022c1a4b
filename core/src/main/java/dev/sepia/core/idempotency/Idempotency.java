package dev.sepia.core.idempotency;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Json;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import dev.sepia.core.storage.Identifier;
import dev.sepia.core.storage.NamedLocks;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Remembers what each idempotency key created. The memory is sealed, because a digest gives a short secret away. */
@Service
public class Idempotency {
    private static final String KIND = "idempotency";
    private static final Duration RETENTION = Duration.ofDays(7);
    private static final int MAXIMUM_KEY_BYTES = 256;

    private final JdbcClient jdbc;
    private final Vault vault;

    Idempotency(JdbcClient jdbc, Vault vault) {
        this.jdbc = jdbc;
        this.vault = vault;
    }

    public record Outcome(String createdId, boolean replayed) {}

    private record Memory(String requestDigest, String createdId) {}

    /**
     * Runs {@code create} unless the Principal has used the key on this route before. A replay returns only the id, so
     * the caller reads the record again under today's permissions.
     */
    @Transactional
    public Outcome once(
            PrincipalId principal, String route, String key, Object request, Supplier<? extends Identifier> create) {
        if (key.isBlank() || key.getBytes(UTF_8).length > MAXIMUM_KEY_BYTES) {
            throw ErrorCode.INVALID_ARGUMENT.exception("Idempotency-Key must be 1 to " + MAXIMUM_KEY_BYTES + " bytes.");
        }
        var name = new SealedName(KIND + "/" + Json.digest(List.of(principal, route, key)));
        String digest = Json.digest(request);
        NamedLocks.take(jdbc, name.value());

        Optional<Memory> earlier = vault.find(name, Memory.class);
        if (earlier.isEmpty()) {
            String createdId = create.get().value();
            vault.put(name, new Memory(digest, createdId));
            return new Outcome(createdId, false);
        }
        if (!earlier.get().requestDigest().equals(digest)) {
            throw ErrorCode.IDEMPOTENCY_CONFLICT.exception(
                    "This Idempotency-Key was used for a different request. Send a new key.");
        }
        return new Outcome(earlier.get().createdId(), true);
    }

    public void forgetOldKeys() {
        vault.deleteOlder(KIND, RETENTION);
    }
}
