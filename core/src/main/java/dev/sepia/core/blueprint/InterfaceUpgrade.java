package dev.sepia.core.blueprint;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.declaration.Declaration;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.Owner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a Capsule's blueprints mean for one of its Interfaces. Working it out writes nothing, so a review can show it.
 *
 * @param before absent when the Interface is new
 * @param blueprint absent when no blueprint has its key any more
 * @param conflict the decision of a person that was kept against the blueprint
 */
record InterfaceUpgrade(
        @Nullable Interface before,
        Interface after,
        @Nullable InterfaceBlueprint blueprint,
        @Nullable String conflict) {
    /** @param owned the Capsule's Interfaces that are not retired, and those that a person retired */
    static List<InterfaceUpgrade> of(Capsule capsule, List<InterfaceBlueprint> blueprints, List<Interface> owned) {
        Map<String, Interface> byKey = new LinkedHashMap<>();
        for (Interface existing : owned) {
            if (existing.blueprint() != null) {
                byKey.put(existing.blueprint().key(), existing);
            }
        }
        var upgrades = new ArrayList<InterfaceUpgrade>();
        blueprints.forEach(blueprint -> upgrades.add(following(capsule, blueprint, byKey.remove(blueprint.key()))));
        byKey.values().forEach(abandoned -> upgrades.add(abandoning(abandoned)));
        requireDistinctNames(Stream.concat(
                owned.stream().filter(existing -> existing.blueprint() == null),
                upgrades.stream().map(InterfaceUpgrade::after)));
        return upgrades;
    }

    boolean declaresAnew() {
        return before == null || !before.declaration().equals(after.declaration());
    }

    private static InterfaceUpgrade following(
            Capsule capsule, InterfaceBlueprint blueprint, @Nullable Interface current) {
        Declaration wanted = blueprint.declarationFor(capsule.id());
        if (current == null) {
            Interface created = Interface.declare(capsule.workspaceId(), Owner.of(capsule.id()), wanted);
            return new InterfaceUpgrade(null, created.writtenByBlueprint(blueprint.key()), blueprint, null);
        }
        if (current.isRetired()) {
            return new InterfaceUpgrade(
                    current,
                    current,
                    blueprint,
                    "An admin retired it, so it is not created again. A blueprint with a new key would be.");
        }
        boolean asWanted = current.declaration().equals(wanted);
        if (!asWanted && current.differsFromItsBlueprint()) {
            return new InterfaceUpgrade(
                    current,
                    current,
                    blueprint,
                    "An admin edited it, and the edit is kept. Edit it to match the blueprint to follow upgrades again.");
        }
        Interface upgraded = asWanted ? current : current.edit(wanted);
        return new InterfaceUpgrade(current, upgraded.writtenByBlueprint(blueprint.key()), blueprint, null);
    }

    private static InterfaceUpgrade abandoning(Interface current) {
        if (!current.isRetired() && current.differsFromItsBlueprint()) {
            return new InterfaceUpgrade(
                    current,
                    current,
                    null,
                    "Its blueprint is gone, but an admin edited it, so it is kept. Retire it if it is not needed.");
        }
        return new InterfaceUpgrade(
                current, current.retire(null, "BlueprintRemoved", "An upgrade removed its blueprint."), null, null);
    }

    private static void requireDistinctNames(Stream<Interface> interfaces) {
        var names = new HashSet<String>();
        interfaces.filter(each -> !each.isRetired()).map(Interface::name).forEach(name -> {
            if (!names.add(name)) {
                throw ErrorCode.ALREADY_EXISTS.exception(
                        "interface_name_taken",
                        "A blueprint needs the name %s, which another Interface of the Capsule has. Rename or retire that one, and retry."
                                .formatted(name));
            }
        });
    }
}
