package dev.sepia.core.oauth;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Scope;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.interfaces.InterfaceStore;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** People's consent: who is asked what, for which Workspace, and how they take it back. */
@Service
public class Consents {
    private static final Duration TIME_TO_ANSWER = Duration.ofMinutes(15);
    private static final Duration CONSENT_REMEMBERED = Duration.ofDays(30);

    private final GrantRepository grants;
    private final ClientRepository clients;
    private final CapsuleClients capsuleClients;
    private final Capsules capsules;
    private final InterfaceStore interfaces;
    private final List<CapsuleSignIn> signIns;
    private final Audit audit;

    Consents(
            GrantRepository grants,
            ClientRepository clients,
            CapsuleClients capsuleClients,
            Capsules capsules,
            InterfaceStore interfaces,
            List<CapsuleSignIn> signIns,
            Audit audit) {
        this.grants = grants;
        this.clients = clients;
        this.capsuleClients = capsuleClients;
        this.capsules = capsules;
        this.interfaces = interfaces;
        this.signIns = signIns;
        this.audit = audit;
    }

    /** A client's authorization request. */
    public record Asked(
            ClientId clientId,
            Set<String> scopes,
            @Nullable GatewayResource resource,
            @Nullable WorkspaceId workspace,
            Grant.Request request) {}

    /** A grant as its person sees it. */
    public record Summary(
            GrantId id,
            ClientId clientId,
            String clientName,
            @Nullable WorkspaceId workspaceId,
            @Nullable String resource,
            List<String> scopes,
            @Nullable Instant approvedAt) {}

    /** Anyone can pose as a client that nobody vouches for, so its people are asked every time. */
    public boolean wasApprovedBefore(Caller person, Asked asked) {
        Grant wanted = draft(person, asked);
        return client(wanted.clientId()).vouchedFor()
                && !wanted.lacksWorkspace()
                && grants.existsCovering(
                        wanted.principalId(),
                        wanted.clientId(),
                        Objects.toString(wanted.workspaceId(), null),
                        wanted.resource(),
                        wanted.request().redirectUri(),
                        wanted.scopes().toArray(String[]::new));
    }

    /** Records the question. Nothing is granted until {@link #approve}. */
    public Grant open(Caller person, Asked asked) {
        return grants.insert(draft(person, asked));
    }

    /** What the consent page asks. */
    public record Question(Client client, Grant grant) {}

    public Question question(Caller person, GrantId id) {
        Grant grant = own(person, id);
        return new Question(client(grant.clientId()), grant);
    }

    /** The choice counts only where the request left the Workspace open. */
    @Transactional
    public void approve(Caller person, GrantId id, @Nullable WorkspaceId choice) {
        Grant asked = own(person, id);
        Client client = client(asked.clientId());
        if (asked.lacksWorkspace() && choice == null) {
            throw ErrorCode.INVALID_ARGUMENT.exception("Choose the Workspace that the app may work in.");
        }
        WorkspaceId workspace = asked.lacksWorkspace() ? choice : asked.workspaceId();
        requireMember(person, workspace);
        if (client.capsuleId() != null) {
            Capsule capsule = capsules.lock(client.capsuleId());
            PrincipalId subject = capsuleClients.subject(capsule.id(), person.principalId());
            signIns.forEach(signIn -> signIn.admit(capsule, person, subject));
        }
        if (grants.lock(id).filter(grant -> grant.approvedAt() == null).isEmpty()) {
            throw ErrorCode.CONFLICT.exception("You have answered this request already.");
        }
        grants.update(asked.approve(workspace));
        if (client.vouchedFor()) {
            grants.extend(id, Instant.now().plus(CONSENT_REMEMBERED));
        }
        clients.markUsed(client.id());
        var details = Map.of("clientId", client.id(), "scopes", asked.scopes());
        audit.record(workspace, person.principalId(), "oauth_grant.approved", id, details);
    }

    public Page<Summary> list(Caller caller, PageRequest page) {
        caller.requireUnbound();
        return page.of(grants.list(caller.principalId(), page.after(), page.rows()), Grant::id)
                .map(this::summary);
    }

    /** Where consent is remembered, the client's other grants in that Workspace end too, so that it has to ask again. */
    @Transactional
    public Summary revoke(Caller caller, GrantId id) {
        caller.requireScope(Scope.ADMIN);
        Grant named = own(caller, id);
        boolean remembered = client(named.clientId()).vouchedFor();
        List<Grant> ending = remembered
                ? grants.findAllByPrincipalIdAndClientId(named.principalId(), named.clientId())
                : List.of(named);
        ending.stream()
                .filter(grant -> Objects.equals(grant.workspaceId(), named.workspaceId()))
                .forEach(grant -> end(grant, caller.principalId(), "revoked_by_person"));
        return summary(named);
    }

    /** Ends the grant and every token of it. */
    @Transactional
    public void end(Grant grant, @Nullable PrincipalId by, String reason) {
        if (grants.delete(grant.id()) && grant.approvedAt() != null) {
            var details = Map.of("clientId", grant.clientId(), "principalId", grant.principalId(), "reason", reason);
            audit.record(grant.workspaceId(), by, "oauth_grant.revoked", grant.id(), details);
        }
    }

    private Grant draft(Caller person, Asked asked) {
        Client client = client(asked.clientId());
        List<WorkspaceId> named = Stream.of(client.workspaceId(), asked.workspace(), workspaceOf(asked.resource()))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        named.forEach(workspace -> requireMember(person, workspace));
        if (named.size() > 1) {
            throw ErrorCode.INVALID_ARGUMENT.exception("The request names two Workspaces. Leave workspace_id out.");
        }
        var grant = new Grant(
                GrantId.next(),
                client.id(),
                person.principalId(),
                named.isEmpty() ? null : named.getFirst(),
                asked.resource() == null ? null : asked.resource().path(),
                Scopes.checked(asked.scopes(), client.scopes()),
                asked.request(),
                null,
                Instant.now().plus(TIME_TO_ANSWER));
        if (grant.lacksWorkspace() && person.roles().isEmpty()) {
            throw ErrorCode.FORBIDDEN.exception("You belong to no Workspace. Ask an admin to invite you to one.");
        }
        return grant;
    }

    private @Nullable WorkspaceId workspaceOf(@Nullable GatewayResource resource) {
        return resource == null ? null : resource.workspace(interfaces).orElseThrow(Consents::notAMember);
    }

    private static void requireMember(Caller person, @Nullable WorkspaceId workspace) {
        if (workspace != null && !person.may(Action.READ, workspace)) {
            throw notAMember();
        }
    }

    private static SepiaException notAMember() {
        return ErrorCode.FORBIDDEN.exception(
                "The app asks for something that is in none of your Workspaces. Check its address, or ask to be invited.");
    }

    private Grant own(Caller caller, GrantId id) {
        return grants.findById(id)
                .filter(grant -> grant.principalId().equals(caller.principalId()))
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception("You have no such grant."));
    }

    private Client client(ClientId id) {
        return clients.findById(id).orElseThrow(() -> ErrorCode.NOT_FOUND.exception("The client has been removed."));
    }

    private Summary summary(Grant grant) {
        return new Summary(
                grant.id(),
                grant.clientId(),
                client(grant.clientId()).name(),
                grant.workspaceId(),
                grant.resource(),
                grant.scopes(),
                grant.approvedAt());
    }
}
