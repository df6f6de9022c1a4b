package dev.sepia.core.ownership;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.declaration.Profile;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.InterfaceStore;
import dev.sepia.core.interfaces.Phase;
import dev.sepia.core.storage.AfterCommit;
import dev.sepia.core.storage.Notifications;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.JsonNode;

/** Gives a claim to each Interface that needs one, and lets people see it and have it checked again. */
@Service
public class Claims {
    private static final Obstacle NO_ISSUER = new Obstacle("UnsupportedDelivery", Issuer.MISSING);
    private static final Obstacle NO_RESOURCE = new Obstacle(
            "OAuthResourceUnavailable",
            "The delivery oauth2 needs an audience. Set spec.access.resourceUriInput to the input that holds the server's URL.");

    private final ClaimRepository claims;
    private final InterfaceStore interfaces;
    private final Issuer issuer;
    private final Audit audit;
    private final Notifications notifications;
    private final ObjectProvider<OwnershipDispatcher> dispatcher;

    Claims(
            ClaimRepository claims,
            InterfaceStore interfaces,
            Issuer issuer,
            Audit audit,
            Notifications notifications,
            ObjectProvider<OwnershipDispatcher> dispatcher) {
        this.claims = claims;
        this.interfaces = interfaces;
        this.issuer = issuer;
        this.audit = audit;
        this.notifications = notifications;
        this.dispatcher = dispatcher;
    }

    /** Who checks a new claim. */
    public enum CheckedBy {
        /** The next step of the change that is under way. */
        CHANGE,
        OWN_WORKFLOW
    }

    /**
     * Makes the claim of an Interface that has an {@code oauth2} binding agree with its resource URI, and says what
     * keeps such a binding from being Ready. A proof outlasts a spell in which the Interface is not resolved.
     */
    @Transactional(propagation = Propagation.MANDATORY)
    public Optional<Obstacle> follow(Interface target, CheckedBy checker) {
        if (target.status().phase() != Phase.RESOLVED) {
            claims.find(target.id()).filter(claim -> !claim.isProved()).ifPresent(this::release);
            return Optional.of(NO_RESOURCE);
        }
        Optional<ResourceUri> resource = resourceOf(target);
        Optional<Claim> held = claims.find(target.id());
        if (!held.map(Claim::resource).equals(resource)) {
            held.ifPresent(this::release);
            held = resource.map(uri -> claims.insert(Claim.of(target, uri)));
            held.filter(_ -> checker == CheckedBy.OWN_WORKFLOW).ifPresent(this::dispatch);
        }
        if (issuer.url().isEmpty()) {
            return Optional.of(NO_ISSUER);
        }
        return held.isPresent() ? held.get().obstacle() : Optional.of(NO_RESOURCE);
    }

    /** For an Interface that is retired, or has no {@code oauth2} binding. */
    @Transactional(propagation = Propagation.MANDATORY)
    public void release(Interface target) {
        claims.find(target.id()).ifPresent(this::release);
    }

    public Optional<Claim> find(InterfaceId id) {
        return claims.find(id);
    }

    /** Holds the answer for up to {@code wait} while a check is under way. */
    public Claim get(Caller caller, InterfaceId id, Duration wait) throws InterruptedException {
        caller.require(Action.READ, interfaces.getVisible(caller, id).workspaceId());
        return notifications.readWhile(id, wait, () -> claims.find(id).orElseThrow(Claims::notFound), Claim::isPending);
    }

    @Transactional
    public void retry(Caller caller, InterfaceId id) {
        interfaces.lockToAdminister(caller, id);
        Claim claim =
                claims.update(claims.find(id).orElseThrow(Claims::notFound).awaitCheck());
        audit.record(
                claim.workspaceId(),
                caller.principalId(),
                "ownership.retried",
                id,
                Map.of("resource", claim.resource().value()));
        dispatch(claim);
    }

    /** Starts the workflows whose start was lost. */
    public void resumeStranded() {
        claims.stranded().forEach(claim -> start(claim, false));
    }

    private void release(Claim claim) {
        claims.remove(claim.interfaceId());
        notifications.publish(claim.interfaceId());
        audit.record(
                claim.workspaceId(),
                null,
                "ownership.released",
                claim.interfaceId(),
                Map.of("resource", claim.resource().value()));
    }

    private void dispatch(Claim claim) {
        AfterCommit.dispatch(claim.interfaceId(), () -> start(claim, true));
    }

    private void start(Claim claim, boolean afresh) {
        dispatcher.ifAvailable(workflows -> workflows.dispatch(
                claim.interfaceId().value(), claim.workspaceId().value(), afresh));
    }

    /** An MCP server's tokens are sent to its endpoint, so they can be for no other URL. */
    private static Optional<ResourceUri> resourceOf(Interface target) {
        Optional<ResourceUri> resource = input(target, target.spec().access().resourceUriInput());
        boolean mcp = target.spec().type().equals(Profile.MCP_SERVER.type());
        return mcp && !resource.equals(input(target, "endpoint")) ? Optional.empty() : resource;
    }

    private static Optional<ResourceUri> input(Interface target, @Nullable String name) {
        Map<String, JsonNode> values = requireNonNullElse(target.status().resolvedInputs(), Map.of());
        return Optional.ofNullable(name).map(values::get).flatMap(value -> ResourceUri.parse(value.stringValue("")));
    }

    private static SepiaException notFound() {
        return ErrorCode.NOT_FOUND.exception(
                "The Interface claims no resource URI. It does once it is resolved and has an oauth2 binding.");
    }
}
