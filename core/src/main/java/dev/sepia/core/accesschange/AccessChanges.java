package dev.sepia.core.accesschange;

import dev.sepia.core.binding.Binding;
import dev.sepia.core.binding.BindingStore;
import dev.sepia.core.blueprint.Blueprints;
import dev.sepia.core.blueprint.Upgrade;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.diff.PlannedOutputs;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installconfig.CapsuleConfiguration;
import dev.sepia.core.installconfig.Consumption;
import dev.sepia.core.installconfig.InstallConfigs;
import dev.sepia.core.installconfig.InstallSettings;
import dev.sepia.core.installconfig.KnownSecrets;
import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.InterfaceStore;
import dev.sepia.core.interfaces.Resolutions;
import dev.sepia.core.output.Output;
import dev.sepia.core.run.RunId;
import dev.sepia.core.secret.SecretMask;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Plays the steps that follow an apply on what its plan knows, for a locked Capsule. */
@Service
@Transactional(propagation = Propagation.MANDATORY)
public class AccessChanges {
    private final InterfaceStore interfaces;
    private final BindingStore bindings;
    private final Blueprints blueprints;
    private final Resolutions resolutions;
    private final InstallConfigs configs;
    private final JdbcClient jdbc;

    AccessChanges(
            InterfaceStore interfaces,
            BindingStore bindings,
            Blueprints blueprints,
            Resolutions resolutions,
            InstallConfigs configs,
            JdbcClient jdbc) {
        this.interfaces = interfaces;
        this.bindings = bindings;
        this.blueprints = blueprints;
        this.resolutions = resolutions;
        this.configs = configs;
        this.jdbc = jdbc;
    }

    public List<AccessChange> ofApply(
            Capsule capsule, RunId plan, CapsuleConfiguration planned, PlannedOutputs outputs) {
        InstallSettings settings = planned.settings();
        KnownSecrets secrets = planned.variables().secrets();
        var changes = new ArrayList<AccessChange>();
        Output recorded = null;
        List<Upgrade> upgrades = List.of();
        try {
            recorded = Output.expected(
                    capsule, plan, outputs, settings.outputAllowlist(), SecretMask.of(secrets.inputs()));
            upgrades = blueprints.upgrades(capsule, settings.interfaceBlueprints(), () -> SecretMask.of(secrets.all()));
        } catch (SepiaException failure) {
            // The apply parks at the step that fails, and resolves with what it has by then.
            changes.add(AccessChange.failing(failure.getMessage()));
        }
        changes.addAll(changes(
                capsule, upgrades, resolutions.forecast(become(capsule, CapsuleStatus.ACTIVE), recorded, outputs)));
        changes.addAll(Consuming.changes(capsule, consumedBy(capsule), settings.consumes()));
        return changes;
    }

    public List<AccessChange> ofDestroy(Capsule capsule) {
        UnaryOperator<Interface> forecast =
                resolutions.forecast(become(capsule, CapsuleStatus.DESTROYED), null, PlannedOutputs.NONE);
        var changes = new ArrayList<>(changes(capsule, List.of(), forecast));
        changes.addAll(Consuming.changes(capsule, consumedBy(capsule), List.of()));
        return changes;
    }

    private List<AccessChange> changes(Capsule capsule, List<Upgrade> upgrades, UnaryOperator<Interface> forecast) {
        Map<InterfaceId, Upgrade> all = new LinkedHashMap<>();
        upgrades.forEach(upgrade -> all.put(upgrade.after().id(), upgrade));
        for (Interface other : interfaces.lockOwnedOrFedBy(capsule.workspaceId(), capsule.id())) {
            all.putIfAbsent(other.id(), new Upgrade(other, other, List.of(), List.of()));
        }
        var people = new People(jdbc, capsule.workspaceId());
        return all.values().stream()
                .flatMap(upgrade -> transition(upgrade, forecast).describe(capsule, people).stream())
                .toList();
    }

    private Transition transition(Upgrade upgrade, UnaryOperator<Interface> forecast) {
        Interface after = upgrade.after().isRetired() ? upgrade.after() : forecast.apply(upgrade.after());
        List<Binding> standing = upgrade.before() == null ? List.of() : bindings.standing(after.id());
        Set<BindingId> withdrawn = upgrade.withdrawn().stream().map(Binding::id).collect(Collectors.toSet());
        List<Binding> remaining = Stream.concat(standing.stream(), upgrade.granted().stream())
                .filter(binding -> !after.isRetired() && !withdrawn.contains(binding.id()))
                .toList();
        return new Transition(upgrade.before(), standing, after, remaining);
    }

    private List<Consumption> consumedBy(Capsule capsule) {
        return capsule.wasEverApplied() ? configs.of(capsule).settings().consumes() : List.of();
    }

    private static Capsule become(Capsule capsule, CapsuleStatus status) {
        return capsule.with(capsule.deployment().endApply().withStatus(status));
    }
}
