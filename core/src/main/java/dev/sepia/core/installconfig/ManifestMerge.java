package dev.sepia.core.installconfig;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.sepia.core.blueprint.InterfaceBlueprint;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.output.OutputAllowlist;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The blueprints and allowlist of an InstallConfig, with a record of which came from the manifest. An entry that a
 * person wrote is never replaced by the manifest's.
 */
record ManifestMerge(
        List<InterfaceBlueprint> blueprints,
        OutputAllowlist allowlist,
        @Nullable AdoptedManifest manifest) {

    /** Only what people wrote. */
    ManifestMerge withoutManifest() {
        if (manifest == null) {
            return this;
        }
        return new ManifestMerge(
                blueprints.stream().filter(blueprint -> !isProposed(blueprint)).toList(),
                new OutputAllowlist(Maps.filterKeys(allowlist.entries(), name -> !isProposed(name))),
                null);
    }

    /** Adds a manifest's entries to people's own. The same entry twice is fine, and a different one is refused. */
    ManifestMerge adopt(AdoptedManifest next, List<InterfaceBlueprint> offered, OutputAllowlist mapped) {
        var allBlueprints = new ArrayList<>(blueprints);
        var keys = new ArrayList<String>();
        for (InterfaceBlueprint blueprint : offered) {
            if (blueprints.contains(blueprint)) {
                continue;
            }
            if (clashes(blueprint, blueprints)) {
                throw conflict(
                        "interface_blueprint_conflict", "the Interface " + blueprint.name(), "interfaceBlueprints");
            }
            allBlueprints.add(blueprint);
            keys.add(blueprint.key());
        }
        var allOutputs = new TreeMap<>(allowlist.entries());
        var names = new ArrayList<String>();
        mapped.entries().forEach((name, entry) -> {
            OutputAllowlist.Entry own = allOutputs.putIfAbsent(name, entry);
            if (own == null) {
                names.add(name);
            } else if (!own.from().equals(entry.from()) || own.type() != entry.type() || own.sensitive()) {
                throw conflict("output_allowlist_conflict", "the Output " + name, "outputAllowlist");
            }
        });
        return new ManifestMerge(allBlueprints, new OutputAllowlist(allOutputs), next.owning(keys, names));
    }

    /**
     * Replaces people's own entries. One that repeats the manifest's stays the manifest's, so that settings can be read,
     * edited and sent back. One that contradicts it takes its place, and the next plan reports the conflict.
     */
    ManifestMerge with(SettingsPatch patch) {
        if (manifest == null || (patch.interfaceBlueprints() == null && patch.outputAllowlist() == null)) {
            return new ManifestMerge(
                    requireNonNullElse(patch.interfaceBlueprints(), blueprints),
                    requireNonNullElse(patch.outputAllowlist(), allowlist),
                    manifest);
        }
        List<InterfaceBlueprint> proposed =
                blueprints.stream().filter(this::isProposed).toList();
        List<InterfaceBlueprint> own = requireNonNullElse(patch.interfaceBlueprints(), blueprints).stream()
                .filter(blueprint -> !proposed.contains(blueprint))
                .toList();
        Map<String, OutputAllowlist.Entry> mapped = Maps.filterKeys(allowlist.entries(), this::isProposed);
        Map<String, OutputAllowlist.Entry> ownOutputs = Maps.filterEntries(
                requireNonNullElse(patch.outputAllowlist(), allowlist).entries(),
                entry -> !entry.getValue().equals(mapped.get(entry.getKey())));
        return new ManifestMerge(own, new OutputAllowlist(ownOutputs), null)
                .adopt(
                        manifest,
                        proposed.stream()
                                .filter(blueprint -> !clashes(blueprint, own))
                                .toList(),
                        new OutputAllowlist(Maps.filterKeys(mapped, name -> !ownOutputs.containsKey(name))));
    }

    private boolean isProposed(InterfaceBlueprint blueprint) {
        return manifest != null && manifest.interfaceKeys().contains(blueprint.key());
    }

    private boolean isProposed(String output) {
        return manifest != null && manifest.outputNames().contains(output);
    }

    private static boolean clashes(InterfaceBlueprint blueprint, List<InterfaceBlueprint> others) {
        return others.stream()
                .anyMatch(other ->
                        other.key().equals(blueprint.key()) || other.name().equals(blueprint.name()));
    }

    private static SepiaException conflict(String reason, String what, String field) {
        return ErrorCode.INVALID_ARGUMENT.exception(
                reason,
                ("The manifest and the InstallConfig disagree about %s. Remove it from %s, or set ignoreManifest"
                                + " (--no-manifest).")
                        .formatted(what, field));
    }
}
