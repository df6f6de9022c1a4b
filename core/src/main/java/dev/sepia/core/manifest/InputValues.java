package dev.sepia.core.manifest;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Json;
import java.util.ArrayList;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** The values of a manifest's inputs in one install: those that people chose, and those that follow from the Capsule. */
record InputValues(Capsule capsule, ModuleFit fit, Map<String, JsonNode> chosen) {
    private static final int LONGEST_SLUG = 48;
    private static final int SCOPE_CHARACTERS = 6;

    /** Refuses, naming them all, if inputs that need a value have none. */
    Map<String, JsonNode> derived(Set<String> suppliedOtherwise) {
        var values = new TreeMap<String, JsonNode>();
        var missing = new ArrayList<String>();
        for (InstallInput input : fit.manifest().inputs()) {
            if (input.isNamedAfterCapsule()) {
                values.put(input.name(), Json.MAPPER.stringNode(nameFor(input)));
            } else if (variable(input.name()).required()
                    && !isChosen(input.name())
                    && !suppliedOtherwise.contains(input.name())) {
                if (isSwitchedOff(input)) {
                    values.put(input.name(), Json.MAPPER.nullNode());
                } else {
                    missing.add(input.name() + " (" + input.label().en() + ")");
                }
            }
        }
        if (!missing.isEmpty()) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "missing_variable",
                    "The app needs a value for %s. Give each as a variable (--var NAME=VALUE, or --var-file)."
                            .formatted(String.join(", ", missing)));
        }
        return values;
    }

    boolean isChosen(String variable) {
        return chosen.containsKey(variable) && !chosen.get(variable).isNull();
    }

    /** What a person chose for a variable, or else its default, if that is text and not blank. */
    Optional<String> text(String name) {
        return Optional.ofNullable(
                        isChosen(name) ? chosen.get(name) : variable(name).defaultValue())
                .flatMap(JsonNode::stringValueOpt)
                .map(String::strip)
                .filter(text -> !text.isEmpty());
    }

    /** The first label of a managed hostname. */
    String serviceName() {
        return slug(fit.manifest().inputs().stream()
                .filter(input -> "service_name".equals(input.role()) && isChosen(input.name()))
                .findFirst()
                .flatMap(input -> text(input.name()))
                .orElse(capsule.name()));
    }

    ModuleDescription.Variable variable(String name) {
        return requireNonNull(fit.module().variables().get(name));
    }

    private boolean isSwitchedOff(InstallInput input) {
        return fit.manifest()
                .optionalFeatureOf(input.name())
                .filter(feature -> feature.inputs().stream().noneMatch(this::isChosen))
                .isPresent();
    }

    private String nameFor(InstallInput input) {
        // An id starts with the time, so it is its end that tells Workspaces apart.
        String workspace = capsule.workspaceId().value();
        return input.kind() == InstallInput.Kind.CAPSULE_NAME
                ? slug(capsule.name())
                : slug(capsule.name()) + "-" + workspace.substring(workspace.length() - SCOPE_CHARACTERS);
    }

    private static String slug(String name) {
        String dashed = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9-]+", "-");
        String slug = CharMatcher.is('-').trimFrom(dashed.substring(0, Math.min(dashed.length(), LONGEST_SLUG)));
        return slug.isEmpty() ? "capsule" : slug;
    }
}
