package dev.sepia.gateway.confirmation;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Scope;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.WireEnum;
import dev.sepia.gateway.protocol.Mcp;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One request for consent, and what became of it. */
public record Confirmation(
        ConfirmationId id,
        WorkspaceId workspaceId,
        PrincipalId principalId,
        String credentialId,
        String serverId,
        String server,
        String tool,
        @Nullable String fingerprint,
        Status status,
        @Nullable PrincipalId decidedBy,
        Instant createdAt,
        Instant expiresAt) {
    static final Duration LIFETIME = Duration.ofMinutes(10);

    public enum Status implements WireEnum {
        PENDING,
        APPROVED,
        DENIED,
        /** The gateway has made the call. */
        CONSUMED,
        /** A server that asks for consent itself has acted on it. */
        REDEEMED,
        EXPIRED
    }

    static Confirmation requested(Caller caller, ProposedCall call) {
        Instant now = Instant.now();
        return new Confirmation(
                ConfirmationId.next(),
                call.workspace(),
                caller.principalId(),
                caller.credential().id(),
                call.serverId(),
                call.server(),
                call.tool(),
                call.fingerprint(),
                Status.PENDING,
                null,
                now,
                now.plus(LIFETIME));
    }

    /** Whether the call that has just claimed it may run. */
    public boolean allowsCall() {
        return status == Status.CONSUMED || status == Status.REDEEMED;
    }

    /** The MCP tool result that tells an agent why its call did not run, and what to do. */
    public ObjectNode toolResult() {
        ObjectNode result = Mcp.toolError(
                status == Status.DENIED
                        ? "A person denied this call (%s). The tool did not run.".formatted(id)
                        : ("The tool did not run: a person must confirm this call first, in Sepia's console or with"
                                        + " `sepia confirmations approve %s`. Once they have, make the same call again"
                                        + " with the same arguments.")
                                .formatted(id));
        result.putObject("_meta")
                .putObject("dev.sepia/confirmation")
                .put("id", id.value())
                .put("status", status.wireName())
                .put("expiresAt", expiresAt.toString());
        return result;
    }

    /** What the caller's credential shows by itself, wherever it came from. */
    Optional<String> obstacleToApproval(Caller caller) {
        if (caller.credential().id().equals(credentialId)) {
            return Optional.of("The credential that made a call cannot confirm it. Use another sign-in or token.");
        }
        return caller.scope().includes(Scope.WRITE) && speaksForAPerson(caller)
                ? Optional.empty()
                : Optional.of("A person confirms a call, with a sign-in or a personal token of the scope write.");
    }

    /** A token that was issued to an agent, a server or a third party's Capsule does not. */
    private static boolean speaksForAPerson(Caller caller) {
        return switch (caller.credential().kind()) {
            case PERSONAL_TOKEN, BROWSER_SESSION, LEDGER -> true;
            case DELEGATED_TOKEN -> caller.usesPersonalBindings();
            case GATEWAY_TOKEN, INTERFACE_TOKEN -> false;
        };
    }

    Confirmation approve(Caller caller) {
        refuseAt(obstacleToApproval(caller));
        return decided(Status.APPROVED, caller);
    }

    static void refuseAt(Optional<String> obstacle) {
        if (obstacle.isPresent()) {
            throw ErrorCode.FORBIDDEN.exception("cannot_confirm", obstacle.get());
        }
    }

    Confirmation deny(Caller caller) {
        if (!caller.principalId().equals(principalId)) {
            caller.require(Action.ADMINISTER, workspaceId);
        }
        return decided(Status.DENIED, caller);
    }

    Confirmation with(Status next) {
        return with(next, decidedBy, expiresAt);
    }

    /** An approval that has not been used yet may still be withdrawn. */
    private Confirmation decided(Status next, Caller caller) {
        if (status != Status.PENDING && !(status == Status.APPROVED && next == Status.DENIED)) {
            throw ErrorCode.CONFLICT.exception(
                    "not_pending", "%s is %s, so it cannot be %s.".formatted(id, status.wireName(), next.wireName()));
        }
        return with(next, caller.principalId(), Instant.now().plus(LIFETIME));
    }

    private Confirmation with(Status next, @Nullable PrincipalId by, Instant until) {
        return new Confirmation(
                id,
                workspaceId,
                principalId,
                credentialId,
                serverId,
                server,
                tool,
                fingerprint,
                next,
                by,
                createdAt,
                until);
    }
}
