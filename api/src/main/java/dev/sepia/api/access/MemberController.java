package dev.sepia.api.access;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.sepia.api.web.Creation;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Member;
import dev.sepia.core.access.Members;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.account.Accounts;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Fields;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/workspaces/{workspaceId}/members")
@Tag(name = "Workspaces")
class MemberController {
    private final Members members;
    private final Accounts accounts;

    MemberController(Members members, Accounts accounts) {
        this.members = members;
        this.accounts = accounts;
    }

    record NewMember(
            @JsonAlias("accountId") @Nullable PrincipalId subject,
            @Nullable String email,
            @Nullable Role role) {}

    record MemberPatch(@Nullable Role role) {}

    record MemberReply(Member member) {}

    record MemberList(List<Member> members, @Nullable String nextCursor) {}

    @GetMapping
    @Operation(summary = "List the members")
    MemberList listMembers(Caller caller, @PathVariable WorkspaceId workspaceId, PageRequest request) {
        Page<Member> page = members.list(caller, workspaceId, request);
        return new MemberList(page.items(), page.nextCursor());
    }

    @PostMapping
    @Operation(summary = "Add a member, by id or by verified address")
    ResponseEntity<MemberReply> addMember(
            Caller caller, Creation creation, @PathVariable WorkspaceId workspaceId, @RequestBody NewMember body) {
        PrincipalId subject = creation.once(
                body,
                PrincipalId::new,
                () -> members.add(
                                caller,
                                workspaceId,
                                subjectOf(caller, workspaceId, body),
                                Fields.required("role", body.role()))
                        .subject());
        return creation.reply(new MemberReply(members.get(caller, workspaceId, subject)));
    }

    /** The role is all that there is to replace, and the JDK's quick-starting HTTP client has no PATCH. */
    @RequestMapping(
            path = "/{subject}",
            method = {RequestMethod.PATCH, RequestMethod.PUT})
    @Operation(summary = "Change a member's role")
    MemberReply changeRole(
            Caller caller,
            @PathVariable WorkspaceId workspaceId,
            @PathVariable PrincipalId subject,
            @RequestBody MemberPatch body) {
        return new MemberReply(members.changeRole(caller, workspaceId, subject, Fields.required("role", body.role())));
    }

    @DeleteMapping("/{subject}")
    @Operation(summary = "Remove a member")
    MemberReply removeMember(Caller caller, @PathVariable WorkspaceId workspaceId, @PathVariable PrincipalId subject) {
        return new MemberReply(members.remove(caller, workspaceId, subject));
    }

    private PrincipalId subjectOf(Caller caller, WorkspaceId workspace, NewMember body) {
        if (body.email() != null && body.subject() != null) {
            throw ErrorCode.INVALID_ARGUMENT.exception("Give subject or email, and not both.");
        }
        return body.email() == null
                ? Fields.required("subject or email", body.subject())
                : accounts.findToAdd(caller, workspace, body.email());
    }
}
