package dev.sepia.core.manifest;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.binding.Binding;
import dev.sepia.core.binding.BindingStore;
import dev.sepia.core.binding.Subject;
import dev.sepia.core.binding.Terms;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleChanged;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.declaration.Access;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installconfig.AdoptedManifest;
import dev.sepia.core.installconfig.Consumption;
import dev.sepia.core.installconfig.InstallConfigs;
import dev.sepia.core.installconfig.InstallSettings;
import dev.sepia.core.interfaces.Author;
import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.InterfaceSettled;
import dev.sepia.core.interfaces.InterfaceStore;
import dev.sepia.core.interfaces.Owner;
import dev.sepia.core.interfaces.Phase;
import dev.sepia.core.oauth.CapsuleClients;
import dev.sepia.core.oauth.CapsuleSignIn;
import dev.sepia.core.run.RunId;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Lets people sign in to a Capsule's app, and binds their pairwise subjects to the Interfaces that it consumes. */
@Service
public class SignIns implements CapsuleSignIn {
    private final InstallConfigs configs;
    private final CapsuleClients clients;
    private final InterfaceStore interfaces;
    private final BindingStore bindings;
    private final JdbcClient jdbc;
    private final ApplicationEventPublisher events;

    SignIns(
            InstallConfigs configs,
            CapsuleClients clients,
            InterfaceStore interfaces,
            BindingStore bindings,
            JdbcClient jdbc,
            ApplicationEventPublisher events) {
        this.configs = configs;
        this.clients = clients;
        this.interfaces = interfaces;
        this.bindings = bindings;
        this.jdbc = jdbc;
        this.events = events;
    }

    /** After an apply, for a locked Capsule: brings its client up to date, and revokes what it no longer consumes. */
    @Transactional(propagation = Propagation.MANDATORY)
    public void follow(Capsule capsule, InstallSettings settings, RunId run) {
        AdoptedManifest manifest = settings.manifest();
        AdoptedManifest.SignIn signIn = manifest == null ? null : manifest.signIn();
        if (signIn == null) {
            clients.remove(capsule);
        } else {
            clients.register(capsule, signIn.redirectUri(), signIn.scopes());
        }
        revokeAllBut(capsule, settings.consumes(), Author.of(run));
    }

    @Override
    @Transactional(propagation = Propagation.MANDATORY)
    public void admit(Capsule capsule, Caller person, PrincipalId subject) {
        List<Consumption> consumes = configs.of(capsule).settings().consumes();
        for (Consumption consume : consumes) {
            Interface target = lockConsumed(capsule, consume);
            Terms terms = termsOn(target.id(), Subject.of(subject), consumes).orElseThrow();
            List<Binding> earlier = bindings.standingOrRevokedByHand(target.id(), terms.subjectRef());
            if (earlier.isEmpty()) {
                Binding granted = bindings.insert(Binding.grant(target, terms, null), Author.of(person));
                jdbc.sql("insert into consumed_binding values (?, ?)")
                        .params(granted.id().value(), capsule.id().value())
                        .update();
                events.publishEvent(new InterfaceSettled(target));
            } else if (earlier.stream().noneMatch(binding -> covers(binding, consume, target))) {
                throw refusal(
                        capsule,
                        "consumed_binding_overruled",
                        "An admin has revoked or narrowed what it may do for you with its Interface %s. An admin can grant it to %s again."
                                .formatted(consume.key(), subject));
            }
        }
    }

    @EventListener
    void endWithTheCapsule(CapsuleChanged change) {
        if (change.after().status() == CapsuleStatus.DESTROYED) {
            revokeAllBut(change.after(), List.of(), Author.SEPIA);
        }
    }

    private Interface lockConsumed(Capsule capsule, Consumption consume) {
        if (consume.problem() != null) {
            throw refusal(
                    capsule,
                    consume.problem().code(),
                    "When it was last planned: " + consume.problem().message());
        }
        interfaces.lock(capsule.workspaceId());
        return interfaces
                .find(requireNonNull(consume.interfaceId()))
                .filter(target -> target.status().phase() == Phase.RESOLVED
                        && target.spec().type().equals(consume.type())
                        && target.spec().version().equals(consume.version())
                        && (target.spec().access().visibility() != Access.Visibility.PRIVATE
                                || target.owner().kind() == Owner.Kind.WORKSPACE))
                .orElseThrow(() -> refusal(
                        capsule,
                        "consumed_interface_missing",
                        "It uses %s, which is not available as it was reviewed. Mend that Interface, or plan this Capsule again to pick another."
                                .formatted(consume.interfaceName())));
    }

    private void revokeAllBut(Capsule capsule, List<Consumption> consumes, Author author) {
        List<BindingId> granted = jdbc.sql("select binding_id from consumed_binding where capsule_id = ?")
                .param(capsule.id().value())
                .query((row, _) -> new BindingId(row.getString(1)))
                .list();
        if (granted.isEmpty()) {
            return;
        }
        interfaces.lock(capsule.workspaceId());
        Set<InterfaceId> affected = new HashSet<>();
        for (Binding binding : bindings.findAll(granted)) {
            if (!isWanted(binding, consumes)) {
                bindings.save(
                        binding, binding.revoke(null, "NoLongerConsumed", "The app no longer asks for this."), author);
                jdbc.sql("delete from consumed_binding where binding_id = ?")
                        .param(binding.id().value())
                        .update();
                affected.add(binding.interfaceId());
            }
        }
        affected.forEach(id ->
                events.publishEvent(new InterfaceSettled(interfaces.find(id).orElseThrow())));
    }

    private static boolean isWanted(Binding binding, List<Consumption> consumes) {
        List<Consumption> ofItsKind = consumes.stream()
                .filter(consume -> consume.type().equals(binding.interfaceType())
                        && consume.version().equals(binding.interfaceVersion()))
                .toList();
        return termsOn(binding.interfaceId(), binding.terms().subjectRef(), ofItsKind)
                .equals(Optional.of(binding.terms()));
    }

    /** A subject has one binding on an Interface, however many of the app's requirements mean that Interface. */
    private static Optional<Terms> termsOn(InterfaceId target, Subject subject, List<Consumption> consumes) {
        List<Consumption> meant = consumes.stream()
                .filter(consume -> target.equals(consume.interfaceId()))
                .toList();
        List<String> permissions = meant.stream()
                .flatMap(consume -> consume.permissions().stream())
                .distinct()
                .sorted()
                .toList();
        return meant.stream().findFirst().map(first -> new Terms(subject, permissions, first.delivery()));
    }

    private static boolean covers(Binding binding, Consumption consume, Interface target) {
        return !binding.isRevoked()
                && binding.wasGrantedFor(target.spec())
                && binding.terms().delivery().equals(consume.delivery())
                && binding.terms().permissions().containsAll(consume.permissions());
    }

    private static SepiaException refusal(Capsule capsule, String reason, String why) {
        return ErrorCode.UNAVAILABLE.exception(reason, "You cannot sign in to " + capsule.name() + " now. " + why);
    }
}
