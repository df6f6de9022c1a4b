package dev.sepia.core.interfaces;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.declaration.Declaration;
import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.declaration.Input;
import dev.sepia.core.declaration.InterfaceSpec;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Fields;
import dev.sepia.core.resource.ResourceId;
import dev.sepia.core.resource.Resources;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** What people do to Interfaces. A write is resolved, and its bindings follow, before it returns. */
@Service
public class Interfaces {
    private final InterfaceStore store;
    private final Declarations declarations;
    private final Resolutions resolutions;
    private final Capsules capsules;
    private final Resources resources;
    private final CapsuleSecrets secrets;
    private final ApplicationEventPublisher events;

    Interfaces(
            InterfaceStore store,
            Declarations declarations,
            Resolutions resolutions,
            Capsules capsules,
            Resources resources,
            CapsuleSecrets secrets,
            ApplicationEventPublisher events) {
        this.store = store;
        this.declarations = declarations;
        this.resolutions = resolutions;
        this.capsules = capsules;
        this.resources = resources;
        this.secrets = secrets;
        this.events = events;
    }

    /** Each part that is present replaces its counterpart whole. */
    public record Edit(
            @Nullable String name,
            @Nullable Map<String, String> labels,
            @Nullable InterfaceSpec spec) {
        Declaration appliedTo(Declaration current) {
            if (name == null && labels == null && spec == null) {
                throw Fields.invalid("At least one of name, labels and spec", "is required");
            }
            return new Declaration(
                    requireNonNullElse(name, current.name()),
                    labels == null ? current.labels() : labels,
                    requireNonNullElse(spec, current.spec()));
        }
    }

    public Interface get(Caller caller, InterfaceId id) {
        Interface found = store.getVisible(caller, id);
        return caller.may(Action.READ, found.workspaceId()) ? found : found.declarationOnly();
    }

    public Page<Interface> list(Caller caller, InterfaceFilter filter, PageRequest page) {
        caller.require(Action.READ, filter.workspace());
        caller.requireControlView();
        Role role = requireNonNull(caller.roles().get(filter.workspace()));
        return store.list(filter, role.includes(Role.ADMIN), page);
    }

    @Transactional
    public Interface create(Caller caller, WorkspaceId workspace, Owner owner, Declaration written) {
        caller.requireToChangeInterfaces(Fields.required("workspaceId", workspace));
        Interface declared = Interface.declare(workspace, checked(owner), checked(written));
        Declarations.requireNoSecrets("", declared.declaration(), secrets.around(declared));
        store.lock(workspace);
        requireLiving(workspace, declared.owner());
        store.requireFreeName(declared.owner(), declared.name());
        return store.insert(resolutions.resolved(declared), Author.of(caller));
    }

    @Transactional
    public Interface edit(Caller caller, InterfaceId id, @Nullable String entityTag, Edit edit) {
        Interface current = lockAt(caller, id, entityTag);
        Phase phase = current.status().phase();
        if (phase == Phase.UNKNOWN || phase == Phase.TERMINATING) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "interface_unsettled",
                    "The Interface cannot be edited while it is %s. %s"
                            .formatted(phase.wireName(), current.status().problem()));
        }
        Interface edited = current.edit(checked(edit.appliedTo(current.declaration())));
        Declarations.requireNoSecrets("", edited.declaration(), secrets.around(edited));
        if (!edited.name().equals(current.name())) {
            store.requireFreeName(edited.owner(), edited.name());
        }
        return settle(caller, current, resolutions.resolved(edited));
    }

    @Transactional
    public Interface retire(Caller caller, InterfaceId id, @Nullable String entityTag) {
        Interface current = lockAt(caller, id, entityTag);
        return settle(caller, current, current.retire(caller.principalId(), "Retired", "An admin retired it."));
    }

    @Transactional
    public Interface report(Caller caller, InterfaceId id, @Nullable List<ReportedCondition> conditions) {
        Interface current = store.lockToAdminister(caller, id);
        current.requireNotRetired();
        Interface reported = current.with(ReportedCondition.merge(current, conditions, secrets.around(current)));
        store.record(reported, Author.of(caller), "interface.status_reported");
        return store.save(current, reported, Author.of(caller));
    }

    private Interface settle(Caller caller, Interface before, Interface after) {
        store.save(before, after, Author.of(caller));
        events.publishEvent(new InterfaceSettled(after));
        return after;
    }

    private Interface lockAt(Caller caller, InterfaceId id, @Nullable String entityTag) {
        Interface current = store.lockToAdminister(caller, id);
        current.requireNotFromAForm();
        if (!current.entityTag().equals(entityTag)) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "etag_mismatch",
                    "If-Match must be the Interface's current ETag, quotes included. Read the Interface again to get it.");
        }
        return current;
    }

    private Declaration checked(Declaration written) {
        Declaration declaration = declarations.check("", written);
        declaration.spec().inputs().forEach((name, input) -> {
            if (input instanceof Input.CapsuleOutput output) {
                Fields.required("spec.inputs." + name + ".capsuleId", output.capsuleId());
            }
        });
        return declaration;
    }

    private static Owner checked(Owner owner) {
        Fields.required("ownerRef", owner);
        return new Owner(Fields.required("ownerRef.kind", owner.kind()), Fields.token("ownerRef.id", owner.id()));
    }

    private void requireLiving(WorkspaceId workspace, Owner owner) {
        if (owner.kind() == Owner.Kind.WORKSPACE && !owner.id().equals(workspace.value())) {
            throw Fields.invalid("ownerRef.id", "must equal workspaceId when the owner is the Workspace");
        }
        boolean living = switch (owner.kind()) {
            case WORKSPACE -> true;
            case CAPSULE ->
                capsules.find(new CapsuleId(owner.id()))
                        .filter(capsule ->
                                capsule.workspaceId().equals(workspace) && capsule.status() != CapsuleStatus.DESTROYED)
                        .isPresent();
            case RESOURCE ->
                resources
                        .find(workspace, new ResourceId(owner.id()))
                        .filter(resource -> !resource.deleted())
                        .isPresent();
        };
        if (!living) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "owner_missing",
                    "ownerRef must name this Workspace, or one of its Capsules or Resources that still exists.");
        }
    }
}
