package dev.sepia.core.binding;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.interfaces.Author;
import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.InterfaceSettled;
import dev.sepia.core.interfaces.InterfaceStore;
import dev.sepia.core.interfaces.Owner;
import dev.sepia.core.ownership.Claims;
import dev.sepia.core.ownership.Claims.CheckedBy;
import dev.sepia.core.ownership.Obstacle;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.List;
import java.util.Optional;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Grants and revokes, and makes bindings follow their Interface. */
@Service
public class Bindings {
    private final BindingRepository bindings;
    private final BindingStore store;
    private final InterfaceStore interfaces;
    private final Claims claims;

    Bindings(BindingRepository bindings, BindingStore store, InterfaceStore interfaces, Claims claims) {
        this.bindings = bindings;
        this.store = store;
        this.interfaces = interfaces;
        this.claims = claims;
    }

    public Binding get(Caller caller, InterfaceId target, BindingId id) {
        caller.require(Action.READ, interfaces.getVisible(caller, target).workspaceId());
        return bindings.find(target, id).orElseThrow(Bindings::notFound);
    }

    /** Revoked ones too, oldest first. */
    public Page<Binding> list(Caller caller, InterfaceId target, PageRequest page) {
        caller.require(Action.READ, interfaces.getVisible(caller, target).workspaceId());
        return page.of(bindings.list(target, page.after(), page.rows()), Binding::id);
    }

    @Transactional
    public Binding grant(Caller caller, InterfaceId id, Terms written) {
        Interface target = interfaces.lockToAdminister(caller, id);
        Binding binding = Binding.grant(target, written.checked(""), null);
        binding.terms().delivery().requireSuits("delivery", target.spec());
        List<Binding> standing =
                bindings.standingFor(id, List.of(binding.terms().subjectRef().key()));
        if (!standing.isEmpty()) {
            throw ErrorCode.ALREADY_EXISTS.exception(
                    "This subject already has the binding %s. Revoke it before granting other terms."
                            .formatted(standing.getFirst().id()));
        }
        Optional<Obstacle> obstacle =
                binding.needsTokens() ? claims.follow(target, CheckedBy.OWN_WORKFLOW) : Optional.empty();
        return store.insert(binding.follow(target, obstacle), Author.of(caller));
    }

    @Transactional
    public Binding revoke(Caller caller, InterfaceId target, BindingId id) {
        Interface locked = interfaces.lockToAdminister(caller, target);
        Binding binding = bindings.find(target, id).orElseThrow(Bindings::notFound);
        Binding revoked = store.save(
                binding, binding.revoke(caller.principalId(), "Revoked", "An admin revoked it."), Author.of(caller));
        if (binding.needsTokens()) {
            follow(locked, CheckedBy.OWN_WORKFLOW);
        }
        return revoked;
    }

    /** The step "ready bindings", for a locked Capsule. A binding that fails a check is NotReady, which does not fail the step. */
    @Transactional(propagation = Propagation.MANDATORY)
    public void readyBindings(Capsule capsule) {
        for (Interface target : interfaces.lockOwnedOrFedBy(capsule.workspaceId(), capsule.id())) {
            follow(target, target.owner().equals(Owner.of(capsule.id())) ? CheckedBy.CHANGE : CheckedBy.OWN_WORKFLOW);
        }
    }

    @EventListener
    void follow(InterfaceSettled event) {
        follow(event.settled(), CheckedBy.OWN_WORKFLOW);
    }

    static SepiaException notFound() {
        return ErrorCode.NOT_FOUND.exception("The Interface has no such binding, or it is not yours to see.");
    }

    private void follow(Interface target, CheckedBy checker) {
        List<Binding> standing = bindings.standing(target.id());
        Optional<Obstacle> obstacle = Optional.empty();
        if (!target.isRetired() && standing.stream().anyMatch(Binding::needsTokens)) {
            obstacle = claims.follow(target, checker);
        } else {
            claims.release(target);
        }
        for (Binding binding : standing) {
            store.save(binding, binding.follow(target, obstacle), Author.SEPIA);
        }
    }
}
