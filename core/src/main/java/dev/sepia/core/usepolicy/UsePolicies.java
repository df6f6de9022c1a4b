package dev.sepia.core.usepolicy;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.json.Fields;
import dev.sepia.core.storage.Names;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Stores a Workspace's policies for Interfaces. Nothing is cached, so a change holds from the next use on every replica. */
@Service
public class UsePolicies {
    private static final int LONGEST_NAME = 128;

    private final UsePolicyRepository policies;
    private final Audit audit;

    UsePolicies(UsePolicyRepository policies, Audit audit) {
        this.policies = policies;
        this.audit = audit;
    }

    /** Judges the uses that one request of a member asks about, and reads each policy that they name once. */
    public final class Gate {
        private final Caller user;
        private final String permission;
        private final Map<List<?>, Optional<UsePolicy>> known = new HashMap<>();

        private Gate(Caller user, String permission) {
            this.user = user;
            this.permission = permission;
        }

        public boolean admits(Interface target) {
            return objection(target).isEmpty();
        }

        /** Empty, with nothing read or evaluated, for an Interface that names no policy. */
        public Optional<String> objection(Interface target) {
            String reference = target.spec().access().policyRef();
            if (reference == null) {
                return Optional.empty();
            }
            String name = reference.toLowerCase(Locale.ROOT);
            return known.computeIfAbsent(
                            List.of(target.workspaceId(), name), _ -> policies.find(target.workspaceId(), name))
                    .map(policy -> policy.objection(user, target, permission))
                    .orElseGet(() -> Optional.of(
                            "The Workspace has no policy %s, so nobody is admitted. An admin can create it, or remove access.policyRef."
                                    .formatted(name)));
        }
    }

    public Gate gateFor(Caller user, String permission) {
        return new Gate(user, permission);
    }

    public Page<UsePolicy> list(Caller caller, WorkspaceId workspace, PageRequest page) {
        caller.require(Action.READ, workspace);
        return page.of(policies.list(workspace, page.after(), page.rows()), UsePolicy::id);
    }

    /** Creates the policy of this name, or replaces it. */
    @Transactional
    public UsePolicy put(
            Caller caller, WorkspaceId workspace, String name, @Nullable String expression, @Nullable String message) {
        caller.requireToChangeInterfaces(workspace);
        String source = Fields.required("expression", expression).strip();
        if (!Fields.isStorable(source)) {
            throw Fields.invalid("expression", "contains a NUL character or broken Unicode");
        }
        UsePolicy.EXPRESSIONS.check(source);
        Optional<UsePolicy> before = policies.find(workspace, clean(name));
        var policy = new UsePolicy(
                before.map(UsePolicy::id).orElseGet(UsePolicyId::next),
                workspace,
                clean(name),
                source,
                message == null ? null : Fields.text("message", message, Fields.MAXIMUM_TEXT),
                Instant.now());
        record(caller, policy, "interface_policy.written");
        return before.isEmpty() ? policies.insert(policy) : policies.update(policy);
    }

    /** Interfaces that still name it admit nobody. */
    @Transactional
    public UsePolicy delete(Caller caller, WorkspaceId workspace, String name) {
        caller.requireToChangeInterfaces(workspace);
        UsePolicy policy = policies.find(workspace, clean(name))
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception("The Workspace has no policy of that name."));
        policies.delete(policy.id());
        record(caller, policy, "interface_policy.deleted");
        return policy;
    }

    private void record(Caller caller, UsePolicy policy, String action) {
        Map<String, ?> details = Map.of("name", policy.name(), "expression", policy.expression());
        audit.record(policy.workspaceId(), caller.principalId(), action, policy.id(), details);
    }

    private static String clean(String name) {
        return Names.slug("A policy's name", name, LONGEST_NAME);
    }
}
