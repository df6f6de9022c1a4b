package dev.sepia.core.account;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Lineage;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Principals;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.Secrets;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Makes and withdraws one-time links. Sepia sends no mail: whoever makes a link hands it over. */
@Service
public class OneTimeLinks {
    public static final String PAGE = "/welcome";

    private final LinkRepository links;
    private final Principals principals;
    private final Lineage lineage;
    private final Audit audit;

    OneTimeLinks(LinkRepository links, Principals principals, Lineage lineage, Audit audit) {
        this.links = links;
        this.principals = principals;
        this.lineage = lineage;
        this.audit = audit;
    }

    /** The only time that the secret is seen. {@code path} follows the server's address. */
    public record Made(Link link, String path) {
        @Override
        public String toString() {
            return link.id().value();
        }
    }

    @Transactional
    public Made invite(Caller caller, WorkspaceId workspace, @Nullable String email, Role role) {
        caller.require(Action.managing(role), workspace);
        return handTo(
                caller,
                make(Link.Purpose.INVITATION, caller.principalId(), null, workspace, role, Account.parseEmail(email)));
    }

    public Page<Link> invitations(Caller caller, WorkspaceId workspace, PageRequest page) {
        caller.require(Action.MANAGE_MEMBERS, workspace);
        return page.of(links.listOpen(workspace, page.after(), page.rows()), Link::id);
    }

    public Link invitation(Caller caller, WorkspaceId workspace, LinkId id) {
        caller.require(Action.MANAGE_MEMBERS, workspace);
        return links.findById(id)
                .filter(link -> workspace.equals(link.workspaceId()))
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception("The Workspace has no such invitation."));
    }

    @Transactional
    public Link withdraw(Caller caller, WorkspaceId workspace, LinkId id) {
        caller.require(
                Action.managing(requireNonNull(invitation(caller, workspace, id).role())), workspace);
        if (links.close(id)) {
            audit.record(workspace, caller.principalId(), "invitation.withdrawn", id, Map.of());
        }
        return invitation(caller, workspace, id);
    }

    @Transactional
    public Made setUp(Caller caller, PrincipalId holder) {
        caller.requireOperator("set how someone signs in");
        return handTo(
                caller,
                replace(
                        Link.Purpose.SETUP,
                        caller.principalId(),
                        principals.require(holder).id()));
    }

    /** For whoever holds the database and the keyset. No route leads here. */
    @Transactional
    public Made forOperator(PrincipalId operator, Link.Purpose purpose) {
        return replace(purpose, operator, operator);
    }

    public void forgetExpired() {
        links.deleteExpired();
    }

    private Made handTo(Caller caller, Made made) {
        lineage.handedTo(caller, made.link().id());
        return made;
    }

    private Made replace(Link.Purpose purpose, PrincipalId author, PrincipalId holder) {
        links.closeAll(holder, purpose);
        return make(purpose, author, holder, null, null, null);
    }

    private Made make(
            Link.Purpose purpose,
            PrincipalId author,
            @Nullable PrincipalId holder,
            @Nullable WorkspaceId workspace,
            @Nullable Role role,
            @Nullable String email) {
        String secret = Secrets.next("sepia_link_");
        Instant now = Instant.now();
        Link link = links.insert(new Link(
                LinkId.next(),
                Secrets.hash(secret),
                purpose,
                holder,
                workspace,
                role,
                email,
                author,
                now,
                now.plus(purpose.life),
                null));
        if (holder == null) {
            audit.record(workspace, author, "invitation.created", link.id(), Map.of("role", requireNonNull(role)));
        } else {
            audit.record(null, author, "account.link_created", holder, Map.of());
        }
        return new Made(link, PAGE + "?code=" + secret);
    }
}
