package dev.sepia.core.state;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.run.RunId;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.io.InputStream;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

@Service
public class StateVersions {
    private final StateVersionRepository versions;
    private final Capsules capsules;
    private final Vault vault;
    private final Audit audit;

    StateVersions(StateVersionRepository versions, Capsules capsules, Vault vault, Audit audit) {
        this.versions = versions;
        this.capsules = capsules;
        this.vault = vault;
        this.audit = audit;
    }

    public StateVersion get(Caller caller, StateVersionId id) {
        StateVersion version = get(id);
        caller.require(Action.READ, version.workspaceId());
        return version;
    }

    public Page<StateVersion> list(Caller caller, CapsuleId capsule, PageRequest page) {
        return page.of(versions.list(capsules.get(caller, capsule).id(), page.before(), page.rows()), StateVersion::id);
    }

    public StateVersion get(StateVersionId id) {
        return versions.find(id)
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception("There is no StateVersion " + id + "."));
    }

    /** The state file, with every secret in it. */
    public InputStream content(StateVersionId id) {
        return vault.stream(contentOf(id));
    }

    /** Adds to the history of a locked Capsule. The caller decides whether the version becomes current. */
    @CanIgnoreReturnValue
    @Transactional(propagation = Propagation.MANDATORY)
    public StateVersion record(Capsule capsule, StateVersion.Kind kind, @Nullable RunId run, InputStream content) {
        StateVersion version = versions.insert(new StateVersion(
                StateVersionId.next(),
                capsule.workspaceId(),
                capsule.id(),
                versions.lastGeneration(capsule.id()) + 1,
                kind,
                run,
                Instant.now()));
        vault.putStream(contentOf(version.id()), content);
        audit.record(
                capsule.workspaceId(),
                null,
                "state_version.recorded",
                version.id(),
                Map.of("capsuleId", capsule.id(), "generation", version.generation(), "kind", kind));
        return version;
    }

    private static SealedName contentOf(StateVersionId id) {
        return SealedName.of("state", id);
    }
}
