package dev.sepia.core.binding;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.declaration.InterfaceSpec;
import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.Conditions;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.Phase;
import dev.sepia.core.ownership.Obstacle;
import dev.sepia.core.storage.StoredAsJson;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.relational.core.mapping.Table;

/**
 * Each transition returns the next binding.
 *
 * @param interfaceType with the version, what the Interface was when this was granted
 * @param revokedBy the person who revoked it; absent when an upgrade or a retirement did
 */
@Table("interface_binding")
public record Binding(
        @Id BindingId id,
        WorkspaceId workspaceId,
        InterfaceId interfaceId,
        String interfaceType,
        String interfaceVersion,
        Terms terms,
        long generation,
        BindingStatus status,
        @Nullable Proposal proposal,
        @Nullable PrincipalId revokedBy,
        Instant createdAt,
        Instant updatedAt) {
    /** The place in a blueprint that a binding came from. */
    public record Proposal(String interfaceKey, String key) implements StoredAsJson {}

    /** It is NotReady until it has {@link #follow followed} its Interface. */
    public static Binding grant(Interface target, Terms terms, @Nullable Proposal proposal) {
        target.requireNotRetired();
        Instant now = Instant.now();
        return new Binding(
                BindingId.next(),
                target.workspaceId(),
                target.id(),
                target.spec().type(),
                target.spec().version(),
                terms,
                1,
                Readiness.AWAITED.asStatus(Conditions.NONE, 0, 1),
                proposal,
                null,
                now,
                now);
    }

    public boolean isRevoked() {
        return status.phase() == BindingStatus.Phase.REVOKED;
    }

    public boolean wasGrantedFor(InterfaceSpec spec) {
        return interfaceType.equals(spec.type()) && interfaceVersion.equals(spec.version());
    }

    public Binding revoke(@Nullable PrincipalId by, String reason, String message) {
        return become(Readiness.revoked(reason, message), status.observedInterfaceRevision(), by);
    }

    boolean isReadyFor(Interface target) {
        return status.phase() == BindingStatus.Phase.READY
                && target.status().phase() == Phase.RESOLVED
                && status.observedInterfaceRevision() == target.revision();
    }

    boolean needsTokens() {
        Subject.Kind kind = terms.subjectRef().kind();
        return terms.delivery().type().equals(Delivery.OAUTH2)
                && (kind == Subject.Kind.PRINCIPAL || kind == Subject.Kind.ROLE);
    }

    Binding follow(Interface target, Optional<Obstacle> obstacle) {
        return become(Readiness.of(this, target, obstacle), target.revision(), null);
    }

    /** A client looks for its own id, so a role's binding is shown to it as its own. */
    Binding shownTo(PrincipalId principal) {
        return next(
                new Terms(Subject.of(principal), terms.permissions(), terms.delivery()),
                generation,
                status,
                revokedBy,
                updatedAt);
    }

    private Binding become(Readiness readiness, long revision, @Nullable PrincipalId by) {
        if (isRevoked()
                || readiness.asStatus(status.conditions(), revision, generation).equals(status)) {
            return this;
        }
        return next(
                terms,
                generation + 1,
                readiness.asStatus(status.conditions(), revision, generation + 1),
                by,
                Instant.now());
    }

    private Binding next(
            Terms nextTerms, long nextGeneration, BindingStatus nextStatus, @Nullable PrincipalId by, Instant at) {
        return new Binding(
                id,
                workspaceId,
                interfaceId,
                interfaceType,
                interfaceVersion,
                nextTerms,
                nextGeneration,
                nextStatus,
                proposal,
                by,
                createdAt,
                at);
    }
}
