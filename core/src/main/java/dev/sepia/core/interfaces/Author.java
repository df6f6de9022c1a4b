package dev.sepia.core.interfaces;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.run.RunId;
import dev.sepia.core.storage.Identifier;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Who changes an Interface or a binding: a person, a Run through its blueprints, or Sepia following a Capsule. */
public record Author(@Nullable PrincipalId person, @Nullable RunId run) {
    public static final Author SEPIA = new Author(null, null);

    public static Author of(Caller caller) {
        return new Author(caller.principalId(), null);
    }

    public static Author of(RunId run) {
        return new Author(null, run);
    }

    public void record(Audit audit, WorkspaceId workspace, String action, Identifier target, Map<String, ?> details) {
        var all = new TreeMap<String, Object>(details);
        if (run != null) {
            all.put("runId", run);
        }
        audit.record(workspace, person, action, target, all);
    }
}
