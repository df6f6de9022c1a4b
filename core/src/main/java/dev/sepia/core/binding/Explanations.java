package dev.sepia.core.binding;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Callers;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.Scope;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.binding.Explanation.Check;
import dev.sepia.core.declaration.Profile;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.InterfaceStore;
import dev.sepia.core.interfaces.OwnerNames;
import dev.sepia.core.json.Fields;
import dev.sepia.core.ownership.Claims;
import dev.sepia.core.usepolicy.UsePolicies;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Says which of the checks between a Principal and an Interface pass. */
@Service
public class Explanations {
    private final InterfaceStore interfaces;
    private final BindingRepository bindings;
    private final Callers callers;
    private final OwnerNames names;
    private final Claims claims;
    private final UsePolicies policies;

    Explanations(
            InterfaceStore interfaces,
            BindingRepository bindings,
            Callers callers,
            OwnerNames names,
            Claims claims,
            UsePolicies policies) {
        this.interfaces = interfaces;
        this.bindings = bindings;
        this.callers = callers;
        this.names = names;
        this.claims = claims;
        this.policies = policies;
    }

    /**
     * For a member who can see the Interface, and who could therefore read its bindings as well.
     *
     * @param principal a Principal's id or a Capsule's pairwise subject
     * @param asked absent for the permission of the Interface's profile
     */
    public Explanation explain(Caller caller, InterfaceId id, PrincipalId principal, @Nullable String asked) {
        Interface target = interfaces.getVisible(caller, id);
        WorkspaceId workspace = target.workspaceId();
        caller.require(Action.READ, workspace);
        String permission = Fields.permission(
                "permission",
                asked == null
                        ? Profile.ofType(target.spec().type())
                                .map(Profile::permission)
                                .orElse(null)
                        : asked);
        var subject = new PrincipalId(Fields.token("principal", principal.value()));

        var checks = new ArrayList<>(ResolutionChecks.of(target, names));
        callers.ofInterfaceToken(
                        subject, workspace, Scope.READ, caller.credential().id())
                .ifPresentOrElse(
                        member -> checks.addAll(checksOf(member, target, permission)),
                        () -> checks.add(Check.failed(
                                "member", "Not a member of the Workspace. An admin can add the Principal.")));
        return Explanation.of(permission, checks);
    }

    private List<Check> checksOf(Caller member, Interface target, String permission) {
        Role role = requireNonNull(member.roles().get(target.workspaceId()));
        List<Binding> history =
                bindings.historyOf(target.id(), UsableInterfaces.subjectsOf(member, target.workspaceId()));

        var checks = new ArrayList<Check>();
        checks.add(Check.passed("member", "Has the role " + role.wireName() + " in the Workspace."));
        checks.addAll(BindingChecks.of(target, history, permission, () -> claims.find(target.id())));
        String policy = target.spec().access().policyRef();
        if (policy != null) {
            checks.add(policies.gateFor(member, permission)
                    .objection(target)
                    .map(objection -> Check.failed("policy", objection))
                    .orElseGet(() -> Check.passed("policy", "The policy " + policy + " admits this use.")));
        }
        return checks;
    }
}
