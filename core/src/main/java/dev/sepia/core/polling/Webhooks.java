package dev.sepia.core.polling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Funnels;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteStreams;
import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Secrets;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import dev.sepia.core.source.SourceId;
import dev.sepia.core.source.Sources;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Lets a Git host ask for a sync. Nothing in a delivery is believed, or even parsed: the sync asks the remote. */
@Service
public class Webhooks {
    /** Above the 25 MB at which GitHub stops sending. */
    private static final int MAXIMUM_BYTES = 32 << 20;

    private final WatchTable watches;
    private final Sources sources;
    private final Vault vault;
    private final Audit audit;

    Webhooks(WatchTable watches, Sources sources, Vault vault, Audit audit) {
        this.watches = watches;
        this.sources = sources;
        this.vault = vault;
        this.audit = audit;
    }

    /** How a delivery shows that its sender knows the secret. */
    public sealed interface Proof {
        /** The body's HMAC-SHA256, in hex. */
        record Signature(String hex) implements Proof {}

        /** The secret itself. */
        record Token(String secret) implements Proof {}
    }

    /** Returns the new secret, which replaces any earlier one and cannot be read again. */
    @Transactional
    public String enable(Caller caller, SourceId id) {
        change(caller, id, true);
        String secret = Secrets.next("");
        vault.put(secretOf(id), secret);
        return secret;
    }

    @Transactional
    public void disable(Caller caller, SourceId id) {
        change(caller, id, false);
        vault.delete(secretOf(id));
    }

    /** An unknown Source, one without a webhook and a wrong proof all get the same answer. */
    public void receive(SourceId id, @Nullable Proof proof, InputStream body) throws IOException {
        String secret =
                proof == null ? null : vault.find(secretOf(id), String.class).orElse(null);
        boolean genuine = secret != null
                && switch (requireNonNull(proof)) {
                    case Proof.Token token -> same(secret, token.secret());
                    case Proof.Signature signature ->
                        same(sign(secret, body), signature.hex().toLowerCase(Locale.ROOT));
                };
        if (!genuine) {
            throw ErrorCode.UNAUTHENTICATED.exception(
                    "invalid_signature",
                    "The delivery does not carry this Source's webhook secret. Create a new one, and give it to the Git host.");
        }
        watches.request(id);
    }

    private void change(Caller caller, SourceId id, boolean on) {
        WorkspaceId workspace = sources.get(id).workspaceId();
        caller.require(Action.ADMINISTER, workspace);
        watches.setWebhook(id, on);
        audit.record(
                workspace,
                caller.principalId(),
                on ? "source.webhook_enabled" : "source.webhook_disabled",
                id,
                Map.of());
    }

    private static String sign(String secret, InputStream body) throws IOException {
        Hasher hmac = Hashing.hmacSha256(secret.getBytes(UTF_8)).newHasher();
        if (ByteStreams.limit(body, MAXIMUM_BYTES + 1L).transferTo(Funnels.asOutputStream(hmac)) > MAXIMUM_BYTES) {
            throw ErrorCode.RESOURCE_EXHAUSTED.exception("A delivery may be 32 MiB at most.");
        }
        return hmac.hash().toString();
    }

    private static boolean same(String expected, String given) {
        return MessageDigest.isEqual(expected.getBytes(UTF_8), given.getBytes(UTF_8));
    }

    private static SealedName secretOf(SourceId id) {
        return SealedName.of("webhook", id);
    }
}
