package dev.sepia.core.manifest;

import dev.sepia.core.installconfig.InstallContext;
import dev.sepia.core.manifest.ModuleDescription.Variable;
import dev.sepia.core.source.ModulePath;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares what a manifest says of a module with what the module declares. */
public record ModuleFit(ModulePath path, ModuleManifest manifest, ModuleDescription module) {

    public List<Problem> problems() {
        Place root = Place.ofModule(path.value());
        root.at("inputs").each(manifest.inputs(), this::checkInput);
        root.at("requires").each(manifest.requires(), (place, requirement) -> {
            if (requirement instanceof Requirement.Delivered delivered) {
                delivered.variables().forEach((slot, name) -> {
                    Place target = place.at("deliver").at("variables").at(slot);
                    declared(target, name).ifPresent(variable -> requireText(target, name, variable));
                });
            }
        });
        root.at("interfaces")
                .each(
                        manifest.interfaces(),
                        (place, offered) -> offered.outputs()
                                .forEach((input, output) -> checkOutput(
                                        place.at("spec").at("inputs").at(input).at("outputName"),
                                        output.outputName())));
        return root.problems();
    }

    /** The variables that Sepia gives a value unless the installer does. An endpoint's need a managed domain. */
    public Set<String> supplied(boolean managedDomain) {
        var names = new TreeSet<>(context().keySet());
        manifest.inputs().stream().filter(InstallInput::isNamedAfterCapsule).forEach(input -> names.add(input.name()));
        manifest.requires(Requirement.Delivered.class).stream()
                .filter(requirement -> managedDomain || !(requirement instanceof Requirement.Endpoint))
                .forEach(requirement -> names.addAll(requirement.variables().values()));
        return names;
    }

    /** The facts of its install that a module with a manifest gets just by declaring a variable for them. */
    Map<String, InstallContext> context() {
        return Stream.of(InstallContext.values())
                .filter(fact -> module.variables().containsKey("sepia_" + fact.wireName()))
                .collect(Collectors.toMap(fact -> "sepia_" + fact.wireName(), fact -> fact));
    }

    private void checkInput(Place place, InstallInput input) {
        declared(place.at("name"), input.name()).ifPresent(variable -> {
            if (input.type() != null && !input.type().suits(variable.type())) {
                place.at("type").refuse("does not suit the variable, whose type is " + variable.type() + ".");
            }
            if (input.role() != null || input.isNamedAfterCapsule()) {
                requireText(place.at("name"), input.name(), variable);
            }
            if (input.kind() == InstallInput.Kind.MODULE_DEFAULT && variable.required()) {
                place.at("source").at("kind").refuse("is module_default, but the variable has no default.");
            }
            if (input.kind() == InstallInput.Kind.USER && Objects.equals(input.required(), !variable.required())) {
                place.at("required")
                        .refuse(
                                variable.required()
                                        ? "is false, but the variable has no default."
                                        : "is true, but the variable has a default.");
            }
        });
    }

    private Optional<Variable> declared(Place place, String name) {
        Optional<Variable> variable = Optional.ofNullable(module.variables().get(name));
        if (variable.isEmpty()) {
            place.refuse("names the variable " + name + ", which the module does not declare.");
        }
        return variable;
    }

    private static void requireText(Place place, String name, Variable variable) {
        if (!variable.takesText()) {
            place.refuse("gives text to the variable %s, whose type is %s.".formatted(name, variable.type()));
        }
    }

    private void checkOutput(Place place, String name) {
        ModuleDescription.Output output = module.outputs().get(name);
        if (output == null) {
            place.refuse("names the Output " + name + ", which the module does not declare.");
        } else if (output.sensitive()) {
            place.refuse("names the Output " + name + ", which is sensitive or ephemeral. An Interface is public.");
        }
    }
}
