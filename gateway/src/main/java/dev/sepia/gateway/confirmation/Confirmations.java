package dev.sepia.gateway.confirmation;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Lineage;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.json.Json;
import dev.sepia.core.notice.Awaiting;
import dev.sepia.core.sealing.GatewayVault;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.gateway.confirmation.Confirmation.Status;
import dev.sepia.gateway.tool.Oversight;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.JsonNode;

@Service
public class Confirmations {
    private static final int MAX_ARGUMENT_KIBIBYTES = 256;
    private static final int MAX_PENDING = 50;

    private final ConfirmationTable table;
    private final GatewayVault vault;
    private final Lineage lineage;
    private final Audit audit;
    private final ApplicationEventPublisher events;

    Confirmations(
            ConfirmationTable table,
            GatewayVault vault,
            Lineage lineage,
            Audit audit,
            ApplicationEventPublisher events) {
        this.table = table;
        this.vault = vault;
        this.lineage = lineage;
        this.audit = audit;
        this.events = events;
    }

    /**
     * Uses up the consent to this call, or asks for it. The call may run if the result {@link Confirmation#allowsCall()},
     * and is otherwise answered with its {@link Confirmation#toolResult()}.
     *
     * <p>A server within Sepia claims without a fingerprint. It may then redeem, once, the consent that the gateway has
     * consumed for the same call, so that nobody is asked twice.
     */
    @Transactional
    public Confirmation claim(Caller caller, ProposedCall call) {
        caller.require(Action.READ, call.workspace());
        if (Json.MAPPER.writeValueAsBytes(call.arguments()).length > MAX_ARGUMENT_KIBIBYTES * 1024) {
            throw ErrorCode.RESOURCE_EXHAUSTED.exception(
                    "A call that needs confirmation may have at most %d KiB of arguments."
                            .formatted(MAX_ARGUMENT_KIBIBYTES));
        }
        table.lock(caller.credential().id());
        List<Confirmation> recent = table.unexpired(caller.credential().id());
        String digest = Json.digest(call.arguments());
        Optional<Confirmation> found = recent.stream()
                .filter(candidate -> candidate.principalId().equals(caller.principalId()) && isOpenTo(candidate, call))
                .filter(candidate -> Json.digest(arguments(candidate)).equals(digest))
                .findFirst();
        if (found.isEmpty()) {
            return request(caller, call, recent);
        }
        return switch (found.get().status()) {
            case APPROVED, CONSUMED ->
                table.save(found.get().with(call.fingerprint() == null ? Status.REDEEMED : Status.CONSUMED));
            case PENDING, DENIED, REDEEMED, EXPIRED -> found.get();
        };
    }

    /** Newest first. Admins see everyone's, and others their own. */
    public Page<Confirmation> list(Caller caller, WorkspaceId workspace, @Nullable Status status, PageRequest page) {
        String principal = new Oversight(caller, workspace).onlyPrincipal();
        return page.of(table.list(workspace, principal, status, page), Confirmation::id);
    }

    public Confirmation get(Caller caller, ConfirmationId id) {
        return table.find(id)
                .filter(found -> new Oversight(caller, found.workspaceId()).covers(found.principalId()))
                .orElseThrow(Confirmations::notFound);
    }

    public JsonNode arguments(Caller caller, ConfirmationId id) {
        return arguments(get(caller, id));
    }

    /** Why this caller, who may see it, cannot approve it. */
    public Optional<String> obstacleToApproval(Caller caller, Confirmation confirmation) {
        return confirmation.obstacleToApproval(caller).or(() -> kinship(caller, confirmation.credentialId()));
    }

    @Transactional
    public Confirmation approve(Caller caller, ConfirmationId id) {
        return decide(caller, id, confirmation -> {
            Confirmation approved = confirmation.approve(caller);
            Confirmation.refuseAt(kinship(caller, confirmation.credentialId()));
            return approved;
        });
    }

    @Transactional
    public Confirmation deny(Caller caller, ConfirmationId id) {
        return decide(caller, id, confirmation -> confirmation.deny(caller));
    }

    private Optional<String> kinship(Caller caller, String callingCredential) {
        if (lineage.comesFrom(caller, callingCredential)) {
            return Optional.of(
                    "Your token or sign-in came from the credential that made this call, so it cannot confirm it."
                            + " Give the agent a token of its own, or let it sign in.");
        }
        if (lineage.shareAToken(caller.credential().id(), callingCredential)) {
            return Optional.of(
                    "The token that made this call was issued by yours, or by the one that issued yours, so the two count as one."
                            + " Confirm it in the console, or after a new `sepia login`.");
        }
        return Optional.empty();
    }

    private Confirmation decide(Caller caller, ConfirmationId id, UnaryOperator<Confirmation> decision) {
        table.lock(get(caller, id).credentialId());
        Confirmation decided = table.save(decision.apply(get(caller, id)));
        audit.record(
                decided.workspaceId(),
                caller.principalId(),
                "confirmation." + decided.status().wireName(),
                id,
                Map.of("server", decided.server(), "tool", decided.tool(), "principalId", decided.principalId()));
        return decided;
    }

    private static boolean isOpenTo(Confirmation candidate, ProposedCall call) {
        boolean sameTool = candidate.workspaceId().equals(call.workspace())
                && candidate.serverId().equals(call.serverId())
                && candidate.tool().equals(call.tool());
        return sameTool
                && switch (candidate.status()) {
                    case PENDING, APPROVED, DENIED -> Objects.equals(candidate.fingerprint(), call.fingerprint());
                    case CONSUMED -> call.fingerprint() == null;
                    case REDEEMED, EXPIRED -> false;
                };
    }

    private Confirmation request(Caller caller, ProposedCall call, List<Confirmation> recent) {
        if (recent.stream().filter(other -> other.status() == Status.PENDING).count() >= MAX_PENDING) {
            throw ErrorCode.RESOURCE_EXHAUSTED.exception(
                    "%d calls of this credential wait for confirmation already. Have those decided first."
                            .formatted(MAX_PENDING));
        }
        Confirmation requested = table.save(Confirmation.requested(caller, call));
        vault.put(sealedName(requested), call.arguments());
        events.publishEvent(new Awaiting(
                call.workspace(), Awaiting.Kind.CALL, requested.id().value(), call.server()));
        return requested;
    }

    private JsonNode arguments(Confirmation confirmation) {
        return vault.find(sealedName(confirmation), JsonNode.class).orElseThrow(Confirmations::notFound);
    }

    private static SepiaException notFound() {
        return ErrorCode.NOT_FOUND.exception(
                "There is no such confirmation, or it is for someone else's call and you are no admin.");
    }

    private static SealedName sealedName(Confirmation confirmation) {
        return SealedName.of(GatewayVault.TRANSIENT, confirmation.id());
    }
}
