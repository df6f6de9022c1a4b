package dev.sepia.core.manifest;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a root module declares, as OpenTofu reports it without running any of its code. */
public record ModuleDescription(
        Map<String, Variable> variables, Map<String, Output> outputs, List<Provider> providers) {
    public static final String ANY_TYPE = "any";

    /**
     * A variable block.
     *
     * @param type {@code string}, {@code number}, {@code bool}, {@code any}, or a collection's kind, such as {@code list}
     * @param defaultValue absent if there is none, and for a sensitive variable
     * @param sensitive also if it is ephemeral
     */
    public record Variable(
            String type,
            @Nullable String description,
            boolean required,
            @Nullable JsonNode defaultValue,
            boolean sensitive) {

        public boolean takesText() {
            return type.equals("string") || type.equals(ANY_TYPE);
        }
    }

    /** An output block. One that is ephemeral counts as sensitive. */
    public record Output(@Nullable String description, boolean sensitive) {}

    public record Provider(String source, @Nullable String versionConstraint) {}

    /** Reads the output of {@code tofu show -json -module=DIR}. */
    public static ModuleDescription of(JsonNode shown) {
        var variables = new TreeMap<String, Variable>();
        shown.at("/root_module/variables").forEachEntry((name, block) -> variables.put(name, variable(block)));
        var outputs = new TreeMap<String, Output>();
        shown.at("/root_module/outputs")
                .forEachEntry(
                        (name, block) -> outputs.put(name, new Output(text(block, "description"), isSensitive(block))));
        List<Provider> providers = shown.path("provider_config")
                .valueStream()
                .map(block -> new Provider(block.path("full_name").asString(""), text(block, "version_constraint")))
                .filter(provider -> !provider.source().startsWith("terraform.io/builtin/"))
                .distinct()
                .toList();
        return new ModuleDescription(variables, outputs, providers);
    }

    private static Variable variable(JsonNode block) {
        JsonNode type = block.path("type");
        String kind = (type.isArray() ? type.path(0) : type).stringValue(ANY_TYPE);
        return new Variable(
                kind.equals("dynamic") ? ANY_TYPE : kind,
                text(block, "description"),
                block.path("required").booleanValue(false),
                block.hasNonNull("default") && !isSensitive(block) ? block.get("default") : null,
                isSensitive(block));
    }

    private static boolean isSensitive(JsonNode block) {
        return block.path("sensitive").booleanValue(false)
                || block.path("ephemeral").booleanValue(false);
    }

    private static @Nullable String text(JsonNode block, String field) {
        return block.path(field).stringValueOpt().orElse(null);
    }
}
