package dev.sepia.gateway.policy;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.json.Json;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Stores each Workspace's call policy. */
@Service
public class CallPolicies {
    private final JdbcClient jdbc;
    private final Audit audit;
    private final Cache<Revision, CallPolicy> recent =
            Caffeine.newBuilder().maximumSize(2_000).build();

    CallPolicies(JdbcClient jdbc, Audit audit) {
        this.jdbc = jdbc;
        this.audit = audit;
    }

    public CallPolicy get(Caller caller, WorkspaceId workspace) {
        caller.require(Action.READ, workspace);
        return read(workspace);
    }

    /** For owners, because the policy is what binds the admins' agents. */
    @Transactional
    public CallPolicy replace(Caller caller, WorkspaceId workspace, CallPolicy policy) {
        caller.require(Action.OWN, workspace);
        policy.check();
        jdbc.sql("""
                        insert into call_policy values (?, 1, ?::json, ?) on conflict (workspace_id) do update
                        set revision = call_policy.revision + 1, document = excluded.document,
                            calls_per_minute = excluded.calls_per_minute""")
                .param(workspace.value())
                .param(Json.MAPPER.writeValueAsString(policy))
                .param(policy.callsPerMinute())
                .update();
        audit.record(workspace, caller.principalId(), "call_policy.replaced", workspace, Map.of("policy", policy));
        return policy;
    }

    /** The policy of a revision that was just read from the ledger, or a newer one. Revision 0 has no rules. */
    public CallPolicy at(WorkspaceId workspace, long revision) {
        return revision == 0 ? CallPolicy.NONE : recent.get(new Revision(workspace, revision), _ -> read(workspace));
    }

    private CallPolicy read(WorkspaceId workspace) {
        return jdbc.sql("select document from call_policy where workspace_id = ?")
                .param(workspace.value())
                .query((row, _) -> Json.MAPPER.readValue(row.getString(1), CallPolicy.class))
                .optional()
                .orElse(CallPolicy.NONE);
    }

    private record Revision(WorkspaceId workspace, long number) {}
}
