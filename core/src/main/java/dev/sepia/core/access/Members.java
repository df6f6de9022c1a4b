package dev.sepia.core.access;

import dev.sepia.core.audit.Audit;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.Map;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Admins manage members, only owners manage owners, and a Workspace always keeps one owner. */
@Service
public class Members {
    private final MemberTable members;
    private final WorkspaceRepository workspaces;
    private final Principals principals;
    private final Audit audit;

    Members(MemberTable members, WorkspaceRepository workspaces, Principals principals, Audit audit) {
        this.members = members;
        this.workspaces = workspaces;
        this.principals = principals;
        this.audit = audit;
    }

    public Member get(Caller caller, WorkspaceId workspace, PrincipalId subject) {
        caller.require(Action.READ, workspace);
        return members.find(workspace, subject)
                .map(member -> member.shownTo(caller))
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception(subject + " is not a member of this Workspace."));
    }

    public boolean holds(WorkspaceId workspace, PrincipalId subject, Role role) {
        return members.find(workspace, subject)
                .filter(member -> member.role().includes(role))
                .isPresent();
    }

    public Page<Member> list(Caller caller, WorkspaceId workspace, PageRequest page) {
        caller.require(Action.READ, workspace);
        return page.of(members.list(workspace, page), Member::subject).map(member -> member.shownTo(caller));
    }

    @Transactional
    public Member add(Caller caller, WorkspaceId workspace, PrincipalId subject, Role role) {
        caller.require(Action.managing(role), workspace);
        workspaces.lock(workspace);
        if (members.find(workspace, principals.require(subject).id()).isPresent()) {
            throw ErrorCode.ALREADY_EXISTS.exception(subject + " is a member already. Change the role instead.");
        }
        return assign(caller, workspace, subject, role, "member.added");
    }

    @Transactional
    public Member changeRole(Caller caller, WorkspaceId workspace, PrincipalId subject, Role role) {
        caller.require(Action.managing(role), workspace);
        lockForChange(caller, workspace, subject, role == Role.OWNER);
        return assign(caller, workspace, subject, role, "member.updated");
    }

    @Transactional
    public Member remove(Caller caller, WorkspaceId workspace, PrincipalId subject) {
        caller.require(Action.MANAGE_MEMBERS, workspace);
        Member member = lockForChange(caller, workspace, subject, false);
        members.delete(workspace, subject);
        audit.record(workspace, caller.principalId(), "member.removed", subject, Map.of());
        return member;
    }

    private Member lockForChange(Caller caller, WorkspaceId workspace, PrincipalId subject, boolean ownerAfterwards) {
        workspaces.lock(workspace);
        Member member = get(caller, workspace, subject);
        caller.require(Action.managing(member.role()), workspace);
        if (member.role() == Role.OWNER && !ownerAfterwards && members.countOwners(workspace) == 1) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "last_owner", "This is the Workspace's last owner. Make someone else an owner first.");
        }
        return member;
    }

    private Member assign(Caller caller, WorkspaceId workspace, PrincipalId subject, Role role, String action) {
        members.put(workspace, subject, role);
        audit.record(workspace, caller.principalId(), action, subject, Map.of("role", role));
        return get(caller, workspace, subject);
    }
}
