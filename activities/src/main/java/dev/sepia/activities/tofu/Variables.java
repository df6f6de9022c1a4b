package dev.sepia.activities.tofu;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.sepia.activities.sandbox.SupervisedProcess;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Json;
import dev.sepia.core.secret.SecretMask;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;

/**
 * The values that a plan gets. They are passed in a file, never as arguments.
 *
 * @param secrets the values of those that the module declares sensitive or ephemeral
 */
record Variables(Map<String, JsonNode> values, Set<String> secrets) {
    /** Also writes the file, and has the secrets masked from here on. */
    static Variables resolve(PlanRequest request, ModuleOutline outline, TofuCommands commands) throws IOException {
        HclValues hcl = new HclValues(commands);
        Map<String, JsonNode> values = new TreeMap<>(request.inheritedVariables());
        if (request.variableFile() != null && !request.variableFile().isBlank()) {
            values.putAll(hcl.file(request.variableFile()));
        }
        values.putAll(request.variables());
        values.keySet()
                .removeAll(
                        Maps.filterValues(request.variables(), JsonNode::isNull).keySet());
        Path file = RunFiles.variables(commands.run());
        Json.MAPPER.writeValue(file, values);

        Set<String> secrets = new HashSet<>();
        if (needsDeclarations(values, outline)) {
            Optional<JsonNode> declarations = declarations(commands);
            if (declarations.isPresent()) {
                dropUndeclared(
                        values,
                        Sets.intersection(request.variables().keySet(), values.keySet()),
                        declarations.get(),
                        commands);
                values.replaceAll((name, value) ->
                        converted(name, value, declarations.get().path(name), hcl));
                values.forEach((name, value) -> {
                    if (isSecret(declarations.get().path(name))) {
                        secrets.addAll(SecretMask.valuesIn(value));
                    }
                });
                Json.MAPPER.writeValue(file, values);
            }
        }
        commands.addSecrets(secrets);
        return new Variables(values, secrets);
    }

    @Override
    public String toString() {
        return "Variables" + values.keySet();
    }

    /** Asking costs a start of OpenTofu, and most plans can do without the answer. */
    private static boolean needsDeclarations(Map<String, JsonNode> values, ModuleOutline outline) {
        return !values.isEmpty()
                && (outline.has(ModuleOutline.SENSITIVE_VARIABLE)
                        || outline.has(ModuleOutline.EPHEMERAL_VARIABLE)
                        || !outline.declaresAll(values.keySet())
                        || values.values().stream().anyMatch(Variables::looksLikeCollection));
    }

    /** Empty if the module is not valid, which the next command reports with file and line. */
    private static Optional<JsonNode> declarations(TofuCommands commands) {
        SupervisedProcess show = commands.inspect(List.of("show", "-json", commands.variablesOption(), "-module=."));
        if (!TofuCommands.succeeded(show)) {
            return Optional.empty();
        }
        return Optional.of(Json.MAPPER.readTree(show.output()).at("/root_module/variables"));
    }

    private static void dropUndeclared(
            Map<String, JsonNode> values, Set<String> explicit, JsonNode declarations, TofuCommands commands) {
        Set<String> declared = new TreeSet<>(declarations.propertyNames());
        Set<String> unknown = new TreeSet<>(Sets.difference(explicit, declared));
        if (!unknown.isEmpty()) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "undeclared_variable",
                    "The module declares no variable %s. It declares %s. Correct the name, or remove the variable."
                            .formatted(
                                    String.join(", ", unknown),
                                    declared.isEmpty() ? "none" : String.join(", ", declared)));
        }
        for (String name : Sets.difference(values.keySet(), declared).immutableCopy()) {
            values.remove(name);
            commands.warn("Variable " + name + " is left out, because the module does not declare it.");
        }
    }

    /** OpenTofu itself turns a string into a number or a bool, but into a collection only on the command line. */
    private static JsonNode converted(String name, JsonNode value, JsonNode declaration, HclValues hcl) {
        return declaration.path("type").isArray() && looksLikeCollection(value)
                ? hcl.expression(name, value.asString())
                : value;
    }

    private static boolean looksLikeCollection(JsonNode value) {
        String text = value.stringValue("").stripLeading();
        return text.startsWith("[") || text.startsWith("{");
    }

    private static boolean isSecret(JsonNode declaration) {
        return declaration.path("sensitive").asBoolean(false)
                || declaration.path("ephemeral").asBoolean(false);
    }
}
