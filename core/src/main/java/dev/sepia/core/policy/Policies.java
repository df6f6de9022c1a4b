package dev.sepia.core.policy;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.json.Json;
import dev.sepia.core.plan.GuardedInput;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Stores each Workspace's policy. A change to it puts every waiting plan out of date. */
@Service
public class Policies implements GuardedInput {
    private final JdbcClient jdbc;
    private final Audit audit;

    Policies(JdbcClient jdbc, Audit audit) {
        this.jdbc = jdbc;
        this.audit = audit;
    }

    public WorkspacePolicy get(Caller caller, WorkspaceId workspace) {
        caller.require(Action.READ, workspace);
        return of(workspace);
    }

    /** For owners, because the policy is what binds the admins. */
    @Transactional
    public void replace(Caller caller, WorkspaceId workspace, WorkspacePolicy policy) {
        caller.require(Action.OWN, workspace);
        policy.check();
        jdbc.sql(
                        "insert into workspace_policy values (?, ?::json) on conflict (workspace_id) do update set document = excluded.document")
                .params(workspace.value(), Json.MAPPER.writeValueAsString(policy))
                .update();
        audit.record(workspace, caller.principalId(), "policy.replaced", workspace, Map.of("policy", policy));
    }

    public WorkspacePolicy of(WorkspaceId workspace) {
        return jdbc.sql("select document from workspace_policy where workspace_id = ?")
                .param(workspace.value())
                .query((row, _) -> Json.MAPPER.readValue(row.getString(1), WorkspacePolicy.class))
                .optional()
                .orElse(WorkspacePolicy.NONE);
    }

    @Override
    public String name() {
        return "policy";
    }

    @Override
    public String fingerprint(Capsule capsule) {
        return Json.digest(of(capsule.workspaceId()));
    }
}
