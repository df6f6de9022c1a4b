package dev.sepia.core.binding;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Members;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.InterfaceStore;
import dev.sepia.core.json.Fields;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

@Service
public class Explanations {
    private final InterfaceStore interfaces;
    private final BindingRepository bindings;
    private final Members members;

    Explanations(InterfaceStore interfaces, BindingRepository bindings, Members members) {
        this.interfaces = interfaces;
        this.bindings = bindings;
        this.members = members;
    }

    /** For a member who can see the Interface, and who could therefore read its bindings as well. */
    public Explanation explain(Caller caller, InterfaceId id, PrincipalId principal, String permission) {
        Interface target = interfaces.getVisible(caller, id);
        caller.require(Action.READ, target.workspaceId());
        Fields.token("principal", principal.value());
        Role role = roleOf(caller, target.workspaceId(), principal);
        List<String> subjects =
                role == null ? List.of(Subject.of(principal).key()) : UsableInterfaces.keysOf(principal, role);
        return Explanation.of(
                target, role, bindings.standingFor(id, subjects), Fields.permission("permission", permission));
    }

    private @Nullable Role roleOf(Caller caller, WorkspaceId workspace, PrincipalId principal) {
        try {
            return members.get(caller, workspace, principal).role();
        } catch (SepiaException _) {
            // The caller may read the Workspace, so the only refusal left is that the Principal is not a member.
            return null;
        }
    }
}
