package dev.sepia.core.inspection;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sepia.core.capsule.Origin;
import dev.sepia.core.manifest.InstallInput;
import dev.sepia.core.manifest.ManifestFile;
import dev.sepia.core.manifest.ModuleDescription;
import dev.sepia.core.manifest.ModuleFit;
import dev.sepia.core.manifest.ModuleManifest;
import dev.sepia.core.manifest.Problem;
import dev.sepia.core.source.ModulePath;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * All that an install form needs to know of one module at one commit.
 *
 * @param manifest absent if the repository has none
 * @param proposals absent if a valid manifest says what the module offers
 */
public record ModuleReport(
        String commit,
        ModulePath path,
        @Nullable FoundManifest manifest,
        List<Variable> variables,
        List<Output> outputs,
        List<ModuleDescription.Provider> providers,
        @Nullable Proposals proposals) {

    /**
     * The repository's manifest.
     *
     * @param modules the paths of all that it lists
     * @param module what it says of this one; absent if it has problems
     */
    public record FoundManifest(
            @Nullable String digest,
            List<Problem> problems,
            List<String> modules,
            @Nullable ModuleManifest module) {}

    /**
     * One variable of the module.
     *
     * @param required whether the installer must give a value
     * @param supplied whether Sepia gives it one
     * @param input its label and other help from the manifest
     */
    public record Variable(
            String name,
            String type,
            @Nullable String description,
            boolean required,
            @JsonProperty("default") @Nullable JsonNode defaultValue,
            boolean sensitive,
            boolean supplied,
            @Nullable InstallInput input) {}

    public record Output(String name, @Nullable String description, boolean sensitive) {}

    /** Whether no choice among the proposals could give a required variable its value. */
    public boolean needsTyping(Variable variable) {
        return variable.required()
                && (proposals == null
                        || Stream.concat(
                                        proposals.issuerVariable().stream(),
                                        proposals.ownershipProofVariable().stream())
                                .noneMatch(candidate -> candidate.name().equals(variable.name())));
    }

    /** The module to inspect. An invalid manifest has no say in that. */
    public static ModulePath pathOf(Origin origin, Optional<ManifestFile> file) {
        return origin.pathChosen()
                ? origin.path()
                : file.filter(found -> found.problems().isEmpty())
                        .map(found -> found.requireValid().choose(null))
                        .orElse(origin.path());
    }

    /** With {@code managedDomain}, the installation has hostnames to give to apps. */
    public static ModuleReport of(
            String commit,
            ModulePath path,
            ModuleDescription module,
            Optional<ManifestFile> file,
            boolean managedDomain) {
        Optional<FoundManifest> found = file.map(present -> compare(present, path, module));
        Optional<ModuleManifest> manifest = found.map(FoundManifest::module);
        Set<String> supplied = manifest.map(valid -> new ModuleFit(path, valid, module).supplied(managedDomain))
                .orElse(Set.of());
        List<Variable> variables = module.variables().entrySet().stream()
                .map(entry -> variable(entry.getKey(), entry.getValue(), manifest, supplied.contains(entry.getKey())))
                .toList();
        List<Output> outputs = module.outputs().entrySet().stream()
                .map(entry -> new Output(
                        entry.getKey(),
                        entry.getValue().description(),
                        entry.getValue().sensitive()))
                .toList();
        return new ModuleReport(
                commit,
                path,
                found.orElse(null),
                variables,
                outputs,
                module.providers(),
                manifest.isPresent() ? null : Proposals.of(module));
    }

    private static FoundManifest compare(ManifestFile file, ModulePath path, ModuleDescription module) {
        if (!file.problems().isEmpty()) {
            return new FoundManifest(file.digest(), file.problems(), List.of(), null);
        }
        Map<String, ModuleManifest> modules = file.requireValid().install().modules();
        ModuleManifest listed = modules.get(path.value());
        List<Problem> problems = listed == null
                ? List.of(new Problem("$.install.modules", "lists no module at " + path + "."))
                : new ModuleFit(path, listed, module).problems();
        return new FoundManifest(
                file.digest(), problems, List.copyOf(modules.keySet()), problems.isEmpty() ? listed : null);
    }

    private static Variable variable(
            String name, ModuleDescription.Variable declared, Optional<ModuleManifest> manifest, boolean supplied) {
        boolean secret =
                manifest.filter(valid -> valid.secretVariables().contains(name)).isPresent();
        boolean optional =
                manifest.flatMap(valid -> valid.optionalFeatureOf(name)).isPresent();
        return new Variable(
                name,
                declared.type(),
                declared.description(),
                declared.required() && !supplied && !optional,
                secret ? null : declared.defaultValue(),
                declared.sensitive() || secret,
                supplied,
                manifest.flatMap(valid -> valid.input(name)).orElse(null));
    }
}
