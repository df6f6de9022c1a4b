package dev.sepia.api.console.install;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.inspection.ModuleReport;
import dev.sepia.core.installconfig.VariablesPatch;
import dev.sepia.core.json.Json;
import dev.sepia.core.manifest.InstallInput;
import dev.sepia.core.manifest.Label;
import dev.sepia.core.manifest.ModuleDescription;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** How a form asks for one variable, and reads the answer. */
public record VariableField(ModuleReport.Variable variable) {
    /** The field whose values name the variables to remove from the Capsule. */
    public static final String RESET = "reset";

    /** For all that people choose, the required ones first. */
    public static List<VariableField> of(ModuleReport report) {
        return report.variables().stream()
                .filter(variable -> !variable.supplied())
                .sorted(Comparator.comparing(variable -> !variable.required()))
                .map(VariableField::new)
                .toList();
    }

    /** Those of a Capsule's variables that the module does not declare. */
    public static List<String> undeclared(ModuleReport report, Set<String> present) {
        var names = new TreeSet<>(present);
        report.variables().forEach(variable -> names.remove(variable.name()));
        return List.copyOf(names);
    }

    /** A field that is left empty changes nothing. */
    static VariablesPatch read(@Nullable ModuleReport report, HttpServletRequest form) {
        var values = new TreeMap<String, JsonNode>();
        for (String name : requireNonNullElse(form.getParameterValues(RESET), new String[0])) {
            values.put(name, Json.MAPPER.nullNode());
        }
        for (VariableField field : report == null ? List.<VariableField>of() : of(report)) {
            String typed = requireNonNullElse(form.getParameter(field.name()), "");
            if (!typed.isBlank()) {
                values.put(field.variable.name(), field.value(typed));
            }
        }
        return VariablesPatch.of(values, null);
    }

    public String name() {
        return "var." + variable.name();
    }

    public String label() {
        return input().map(input -> input.label().en()).orElse(variable.name());
    }

    public String help() {
        return input().map(InstallInput::helper).map(Label::en).orElse(requireNonNullElse(variable.description(), ""));
    }

    /** What holds if the field is left empty, or else an example. */
    public String placeholder() {
        JsonNode fallback = variable.defaultValue();
        if (fallback != null) {
            return fallback.stringValue(fallback.toString());
        }
        return input().map(InstallInput::placeholder)
                .orElse(
                        switch (variable.type()) {
                            case "list", "set", "tuple" -> "[\"one\", \"two\"]";
                            case "map", "object" -> "{ key = \"value\" }";
                            default -> "";
                        });
    }

    public boolean isAdvanced() {
        return !variable.required() && input().filter(InstallInput::advanced).isPresent();
    }

    /** OpenTofu converts text to the variable's type. Where that is {@code any}, only the manifest knows what is meant. */
    private JsonNode value(String typed) {
        // A browser sends every line break as CRLF, and one after a single line is a stray Enter.
        String text = typed.replace("\r\n", "\n");
        String line = CharMatcher.is('\n').trimFrom(text);
        boolean isJson = variable.type().equals(ModuleDescription.ANY_TYPE)
                && input().map(InstallInput::type)
                        .filter(type -> type != InstallInput.Type.STRING)
                        .isPresent();
        if (!isJson) {
            return Json.MAPPER.stringNode(
                    variable.type().equals("number") ? text.strip() : line.contains("\n") ? text : line);
        }
        try {
            return Json.MAPPER.readTree(text);
        } catch (JacksonException notJson) {
            throw ErrorCode.INVALID_ARGUMENT.exception(label() + " must be written as JSON.");
        }
    }

    private Optional<InstallInput> input() {
        return Optional.ofNullable(variable.input());
    }
}
