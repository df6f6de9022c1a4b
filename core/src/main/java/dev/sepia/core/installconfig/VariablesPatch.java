package dev.sepia.core.installconfig;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.error.ErrorCode;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Variables as a request gives them. A JSON null removes one.
 *
 * @param file the text of an HCL variables file, which only OpenTofu can read
 */
public record VariablesPatch(
        Map<String, JsonNode> values, @Nullable String file) {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_-]{0,127}");
    public static final VariablesPatch NONE = new VariablesPatch(Map.of(), null);

    public VariablesPatch {
        values.keySet().forEach(VariablesPatch::requireName);
    }

    static void requireName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "A variable's name must be up to 128 letters, digits, dashes or underscores, and start with a letter or underscore.");
        }
    }

    public static VariablesPatch of(@Nullable Map<String, JsonNode> values, @Nullable String file) {
        return new VariablesPatch(requireNonNullElse(values, Map.of()), file);
    }

    @Override
    public String toString() {
        return "VariablesPatch" + values.keySet();
    }
}
