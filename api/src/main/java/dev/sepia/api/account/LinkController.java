package dev.sepia.api.account;

import dev.sepia.api.web.Creation;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.account.Link;
import dev.sepia.core.account.LinkId;
import dev.sepia.core.account.OneTimeLinks;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.json.Fields;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Principals")
class LinkController {
    private final OneTimeLinks links;
    private final Issuer issuer;

    LinkController(OneTimeLinks links, Issuer issuer) {
        this.links = links;
        this.issuer = issuer;
    }

    record NewInvitation(@Nullable String email, @Nullable Role role) {}

    /** An invitation. Its {@code url} is present only in the reply that created it. */
    record InvitationReply(Link invitation, @Nullable String url) {
        @Override
        public String toString() {
            return invitation.id().value();
        }
    }

    record InvitationList(List<Link> invitations, @Nullable String nextCursor) {}

    record SetupReply(String url, Instant expiresAt) {
        @Override
        public String toString() {
            return "SetupReply";
        }
    }

    @PostMapping("/workspaces/{workspaceId}/invitations")
    @Operation(summary = "Invite someone with a one-time link")
    ResponseEntity<InvitationReply> invite(
            Caller caller, Creation creation, @PathVariable WorkspaceId workspaceId, @RequestBody NewInvitation body) {
        String origin = issuer.require();
        var url = new AtomicReference<String>();
        LinkId id = creation.once(body, LinkId::new, () -> {
            OneTimeLinks.Made made =
                    links.invite(caller, workspaceId, body.email(), Fields.required("role", body.role()));
            url.set(origin + made.path());
            return made.link().id();
        });
        return creation.reply(new InvitationReply(links.invitation(caller, workspaceId, id), url.get()));
    }

    @GetMapping("/workspaces/{workspaceId}/invitations")
    @Operation(summary = "List the open invitations")
    InvitationList listInvitations(Caller caller, @PathVariable WorkspaceId workspaceId, PageRequest request) {
        Page<Link> page = links.invitations(caller, workspaceId, request);
        return new InvitationList(page.items(), page.nextCursor());
    }

    @DeleteMapping("/workspaces/{workspaceId}/invitations/{id}")
    @Operation(summary = "Withdraw an invitation")
    InvitationReply withdrawInvitation(Caller caller, @PathVariable WorkspaceId workspaceId, @PathVariable LinkId id) {
        return new InvitationReply(links.withdraw(caller, workspaceId, id), null);
    }

    @PutMapping("/principals/{id}/setup-link")
    @Operation(summary = "Replace the one-time link with which a person sets how they sign in (operator)")
    SetupReply replaceSetupLink(Caller caller, @PathVariable PrincipalId id) {
        String origin = issuer.require();
        OneTimeLinks.Made made = links.setUp(caller, id);
        return new SetupReply(origin + made.path(), made.link().expiresAt());
    }
}
