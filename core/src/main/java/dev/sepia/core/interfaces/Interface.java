package dev.sepia.core.interfaces;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.declaration.Declaration;
import dev.sepia.core.declaration.InterfaceSpec;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Json;
import dev.sepia.core.resource.ResourceId;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.relational.core.mapping.Embedded;

/**
 * Each transition returns the next Interface.
 *
 * @param retiredBy the person who retired it; absent when an upgrade or a destroy did
 */
public record Interface(
        @Id InterfaceId id,
        WorkspaceId workspaceId,
        @Embedded.Empty(prefix = "owner_") Owner owner,
        Declaration declaration,
        long generation,
        InterfaceStatus status,
        @Nullable BlueprintLink blueprint,
        @Nullable DescriptorLink descriptor,
        @Nullable PrincipalId retiredBy,
        Instant createdAt,
        Instant updatedAt) {
    public static Interface declare(WorkspaceId workspace, Owner owner, Declaration declaration) {
        Instant now = Instant.now();
        return new Interface(
                InterfaceId.next(), workspace, owner, declaration, 1, InterfaceStatus.NEW, null, null, null, now, now);
    }

    public String name() {
        return declaration.name();
    }

    public InterfaceSpec spec() {
        return declaration.spec();
    }

    public long revision() {
        return status.resolvedRevision();
    }

    public boolean isRetired() {
        return status.phase() == Phase.RETIRED;
    }

    public String entityTag() {
        return "\"if-" + generation + "-" + revision() + "\"";
    }

    public boolean isVisibleTo(Caller caller) {
        Role role = caller.roles().get(workspaceId);
        return switch (spec().access().visibility()) {
            case PRIVATE -> role != null && role.includes(Role.ADMIN);
            case WORKSPACE -> role != null;
            case PUBLIC -> true;
        };
    }

    public void requireNotRetired() {
        if (isRetired()) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "interface_retired", "The Interface " + name() + " is retired, which is final. Create a new one.");
        }
    }

    public Interface edit(Declaration next) {
        requireNotRetired();
        InterfaceStatus nextStatus = next.spec().equals(spec()) ? status.observing(generation + 1) : status.pending();
        return next(next, generation + 1, nextStatus, null);
    }

    public Interface retire(@Nullable PrincipalId by, String reason, String message) {
        if (isRetired()) {
            return this;
        }
        InterfaceStatus retired =
                status.with(Conditions.NONE).after(Verdict.unresolved(Phase.RETIRED, reason, message), generation + 1);
        return next(declaration, generation + 1, retired, by);
    }

    /** Notes that the blueprint with this key wrote the present declaration. */
    public Interface writtenByBlueprint(String key) {
        var link = new BlueprintLink(key, Json.digest(declaration));
        return new Interface(
                id, workspaceId, owner, declaration, generation, status, link, null, retiredBy, createdAt, updatedAt);
    }

    public Interface describedBy(DescriptorLink link) {
        return new Interface(
                id, workspaceId, owner, declaration, generation, status, null, link, retiredBy, createdAt, updatedAt);
    }

    /** What a verified Form declared stays as the Form has it. */
    void requireNotFromAForm() {
        if (descriptor != null) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "interface_from_form",
                    "The Form %s declares this Interface, so it changes only with its Resource. Revoke its bindings to stop its use."
                            .formatted(descriptor.formRefKey()));
        }
    }

    public boolean differsFromItsBlueprint() {
        return blueprint != null && !blueprint.digest().equals(Json.digest(declaration));
    }

    /** Raises a condition that does not affect use, or clears it when there is no message. */
    public Interface flag(String type, String reason, @Nullable String message) {
        return with(
                message == null
                        ? status.conditions().without(type)
                        : status.conditions()
                                .with(Condition.now(type, Condition.Truth.TRUE, reason, message, generation)));
    }

    Interface with(Conditions conditions) {
        return with(status.with(conditions));
    }

    Interface with(InterfaceStatus next) {
        return next.equals(status) ? this : next(declaration, generation, next, retiredBy);
    }

    /** What someone outside the Workspace sees of a public Interface. */
    Interface declarationOnly() {
        return new Interface(
                id,
                workspaceId,
                owner,
                declaration,
                generation,
                status.withoutDetails(),
                blueprint,
                descriptor,
                null,
                createdAt,
                updatedAt);
    }

    /** The Capsules and Resources that own or feed it, its owner first. */
    public List<Owner> backers() {
        return Stream.of(
                        Stream.of(owner).filter(_ -> owner.kind() != Owner.Kind.WORKSPACE),
                        spec().feedingCapsules().stream().map(Owner::of).sorted(Comparator.comparing(Owner::id)),
                        spec().feedingResources().map(ResourceId::new).map(Owner::of))
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    List<CapsuleId> capsules() {
        return backers().stream().flatMap(backer -> backer.capsule().stream()).toList();
    }

    private Interface next(
            Declaration nextDeclaration, long nextGeneration, InterfaceStatus nextStatus, @Nullable PrincipalId by) {
        return new Interface(
                id,
                workspaceId,
                owner,
                nextDeclaration,
                nextGeneration,
                nextStatus,
                blueprint,
                descriptor,
                by,
                createdAt,
                Instant.now());
    }
}
