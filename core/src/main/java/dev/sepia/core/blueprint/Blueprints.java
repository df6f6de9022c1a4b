package dev.sepia.core.blueprint;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.binding.Binding;
import dev.sepia.core.binding.BindingStore;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.interfaces.Author;
import dev.sepia.core.interfaces.CapsuleSecrets;
import dev.sepia.core.interfaces.Condition;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceSettled;
import dev.sepia.core.interfaces.InterfaceStore;
import dev.sepia.core.json.Fields;
import dev.sepia.core.run.RunId;
import dev.sepia.core.secret.SecretMask;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

@Service
public class Blueprints {
    private static final String FIELD = "interfaceBlueprints";
    private static final int MAXIMUM_BLUEPRINTS = 64;

    private final Declarations declarations;
    private final InterfaceStore interfaces;
    private final BindingStore bindings;
    private final CapsuleSecrets secrets;
    private final ApplicationEventPublisher events;

    Blueprints(
            Declarations declarations,
            InterfaceStore interfaces,
            BindingStore bindings,
            CapsuleSecrets secrets,
            ApplicationEventPublisher events) {
        this.declarations = declarations;
        this.interfaces = interfaces;
        this.bindings = bindings;
        this.secrets = secrets;
        this.events = events;
    }

    /** Checks blueprints that are about to be stored, and turns {@code installing_principal} into the installer's id. */
    public List<InterfaceBlueprint> accept(List<InterfaceBlueprint> written, PrincipalId installer) {
        Fields.atMost(FIELD, written, MAXIMUM_BLUEPRINTS);
        List<InterfaceBlueprint> accepted =
                Fields.each(FIELD, written, (field, blueprint) -> blueprint.accepted(field, declarations, installer));
        Fields.distinct(FIELD, accepted, "key", InterfaceBlueprint::key);
        Fields.distinct(FIELD, accepted, "name", InterfaceBlueprint::name);
        return accepted;
    }

    /** The step "materialize blueprints", for a locked Capsule. What it adds or changes is unusable until it is resolved. */
    @Transactional(propagation = Propagation.MANDATORY)
    public void materialize(Capsule capsule, List<InterfaceBlueprint> blueprints, RunId run) {
        upgrades(capsule, blueprints, () -> secrets.of(capsule)).forEach(upgrade -> carryOut(upgrade, Author.of(run)));
    }

    /** What {@link #materialize} would do, or the failure that it would meet. It writes nothing. */
    public List<Upgrade> upgrades(
            Capsule capsule, List<InterfaceBlueprint> blueprints, Supplier<SecretMask> capsuleSecrets) {
        Supplier<SecretMask> known = Suppliers.memoize(capsuleSecrets::get);
        var upgrades = new ArrayList<Upgrade>();
        for (InterfaceUpgrade upgrade : InterfaceUpgrade.of(capsule, blueprints, interfaces.lockOwnedBy(capsule))) {
            if (upgrade.declaresAnew()) {
                Declarations.requireNoSecrets(
                        FIELD + "." + upgrade.after().name() + ".",
                        upgrade.after().declaration(),
                        known.get());
            }
            BindingUpgrade grants = grantsOf(upgrade);
            upgrades.add(new Upgrade(
                    upgrade.before(),
                    withConflicts(upgrade, grants.overruled()),
                    grants.withdrawn(),
                    grants.granted()));
        }
        return upgrades;
    }

    private void carryOut(Upgrade upgrade, Author author) {
        Interface before = upgrade.before();
        Interface after = upgrade.after();
        if (before == null) {
            interfaces.insert(after, author);
        } else {
            interfaces.save(before, after, author);
        }
        upgrade.withdrawn()
                .forEach(binding -> bindings.save(
                        binding,
                        binding.revoke(null, "BlueprintChanged", "An upgrade changed or removed its proposal."),
                        author));
        upgrade.granted().forEach(binding -> bindings.insert(binding, author));
        if (after.isRetired()) {
            events.publishEvent(new InterfaceSettled(after));
        }
    }

    private BindingUpgrade grantsOf(InterfaceUpgrade upgrade) {
        Interface target = upgrade.after();
        if (target.isRetired()) {
            return new BindingUpgrade(List.of(), List.of(), List.of());
        }
        List<Binding> existing = upgrade.before() == null ? List.of() : bindings.standingOrRevokedByHand(target.id());
        // A blueprint that is gone proposes nothing, even where its Interface is kept.
        InterfaceBlueprint blueprint = requireNonNullElse(
                upgrade.blueprint(), new InterfaceBlueprint("", target.name(), null, target.spec(), List.of()));
        return BindingUpgrade.of(blueprint, target, existing);
    }

    private static Interface withConflicts(InterfaceUpgrade upgrade, List<String> overruled) {
        String refused = overruled.isEmpty()
                ? null
                : "These proposed bindings are not granted, because an admin revoked or overrode them: "
                        + String.join(", ", overruled) + ".";
        String conflicts =
                Stream.of(upgrade.conflict(), refused).filter(Objects::nonNull).collect(Collectors.joining(" "));
        String reason = upgrade.conflict() == null ? "BindingOverruled" : "InterfaceOverruled";
        return upgrade.after().flag(Condition.BLUEPRINT_CONFLICT, reason, conflicts.isEmpty() ? null : conflicts);
    }
}
