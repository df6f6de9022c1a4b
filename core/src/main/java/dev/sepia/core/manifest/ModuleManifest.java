package dev.sepia.core.manifest;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.installconfig.SourceBuild;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a manifest says about one module. */
public record ModuleManifest(
        List<InstallInput> inputs,
        List<Feature> features,
        List<Requirement> requires,
        List<OfferedInterface> interfaces,
        @Nullable SourceBuild sourceBuild) {

    public ModuleManifest {
        features = requireNonNullElse(features, List.of());
        requires = requireNonNullElse(requires, List.of());
        interfaces = requireNonNullElse(interfaces, List.of());
    }

    /** Inputs that belong together. An optional feature is off while none of them has a value. */
    public record Feature(String id, boolean optional, Label label, List<String> inputs) {}

    public Optional<InstallInput> input(String name) {
        return inputs.stream().filter(input -> input.name().equals(name)).findFirst();
    }

    public Optional<Feature> optionalFeatureOf(String input) {
        return features.stream()
                .filter(feature -> feature.optional() && feature.inputs().contains(input))
                .findFirst();
    }

    public <R extends Requirement> List<R> requires(Class<R> kind) {
        return requires.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** The variables that hold a secret, whether or not the module marks them sensitive. */
    public Set<String> secretVariables() {
        return Stream.concat(
                        inputs.stream().filter(InstallInput::secret).map(InstallInput::name),
                        requires(Requirement.GeneratedSecret.class).stream()
                                .flatMap(secret -> secret.variables().values().stream()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Whether it asks for a binding, or to have people sign in to it. */
    boolean asksForAccess() {
        return interfaces.stream()
                        .anyMatch(offered -> !offered.bindingRequests().isEmpty())
                || !requires(Requirement.Consume.class).isEmpty()
                || !requires(Requirement.Oidc.class).isEmpty();
    }
}
