package dev.sepia.core.state;

import com.google.common.hash.Hashing;
import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.error.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Lets owners bring state in and take it out. A state file holds every secret of its module, so both are audited. */
@Service
public class StateTransfers {
    private static final int MAXIMUM_BYTES = 64 << 20;

    private final Capsules capsules;
    private final StateVersions states;
    private final Audit audit;

    StateTransfers(Capsules capsules, StateVersions states, Audit audit) {
        this.capsules = capsules;
        this.states = states;
        this.audit = audit;
    }

    /** A state file that has arrived whole and is valid. */
    public static final class Upload {
        private final byte[] content;
        private final StateFile state;

        private Upload(byte[] content) {
            this.content = content;
            this.state = StateFile.read(new ByteArrayInputStream(content));
        }

        public String digest() {
            return Hashing.sha256().hashBytes(content).toString();
        }
    }

    /** Reads the file before any transaction begins, so that a slow client holds no lock. */
    public Upload receive(Caller caller, CapsuleId id, InputStream body) {
        caller.require(Action.OWN, capsules.get(id).workspaceId());
        try {
            byte[] content = body.readNBytes(MAXIMUM_BYTES + 1);
            if (content.length > MAXIMUM_BYTES) {
                throw ErrorCode.RESOURCE_EXHAUSTED.exception("A state file may be 64 MiB at most.");
            }
            return new Upload(asPlainUtf8(content));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /**
     * Makes a state file the current state.
     *
     * @param force replaces state of another lineage, or newer state; the history keeps what was replaced
     */
    @Transactional
    public StateVersion makeCurrent(Caller caller, CapsuleId id, Upload upload, boolean force) {
        Capsule capsule = capsules.lock(caller, Action.OWN, id);
        capsule.requireIdle();
        StateVersionId current = capsule.deployment().stateVersionId();
        if (current != null && !force) {
            requireSuccessor(StateFile.read(states.content(current)), upload.state);
        }
        StateVersion version =
                states.record(capsule, StateVersion.Kind.IMPORTED, null, new ByteArrayInputStream(upload.content));
        capsules.save(capsule, capsule.with(capsule.deployment().withState(version.id())));
        audit.record(
                capsule.workspaceId(),
                caller.principalId(),
                "state_version.imported",
                version.id(),
                Map.of("force", force));
        return version;
    }

    public InputStream export(Caller caller, StateVersionId id) {
        StateVersion version = states.get(id);
        caller.require(Action.OWN, version.workspaceId());
        audit.record(version.workspaceId(), caller.principalId(), "state_version.exported", id, Map.of());
        return states.content(id);
    }

    /** Some editors add a byte order mark, and Windows PowerShell redirects into UTF-16. OpenTofu reads neither. */
    private static byte[] asPlainUtf8(byte[] content) {
        String start = HexFormat.of().formatHex(content, 0, Math.min(content.length, 3));
        if (start.startsWith("fffe") || start.startsWith("feff")) {
            return new String(content, StandardCharsets.UTF_16).getBytes(StandardCharsets.UTF_8);
        }
        return start.equals("efbbbf") ? Arrays.copyOfRange(content, 3, content.length) : content;
    }

    private static void requireSuccessor(StateFile current, StateFile next) {
        if (!current.lineage().equals(next.lineage())) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "lineage_mismatch",
                    "This file is of another lineage than the Capsule's state, whose resources would be forgotten. Import with force if that is meant.");
        }
        if (next.serial() < current.serial()) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "older_state",
                    "This file has serial %d and the Capsule's state has %d. Import with force to go back."
                            .formatted(next.serial(), current.serial()));
        }
    }
}
