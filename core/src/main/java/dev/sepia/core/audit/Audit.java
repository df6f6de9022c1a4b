package dev.sepia.core.audit;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.storage.Identifier;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Appends to the audit trail. */
public interface Audit {
    /**
     * Joins the caller's transaction, or commits before it returns when there is none.
     *
     * @param workspace null for an event of the installation
     * @param actor null when Sepia itself acts
     * @param action such as {@code run.approved}
     */
    void record(
            @Nullable WorkspaceId workspace,
            @Nullable PrincipalId actor,
            String action,
            Identifier target,
            Map<String, ?> details);
}
