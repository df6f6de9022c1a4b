package dev.sepia.core.output;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.Maps;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.json.Fields;
import dev.sepia.core.json.Json;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Which Outputs are public, by the name that each is published under. */
public record OutputAllowlist(@JsonValue Map<String, Entry> entries) {
    private static final int MAXIMUM_ENTRIES = 128;
    private static final int MAXIMUM_VALUE_BYTES = 64 * 1024;
    private static final int MAXIMUM_TOTAL_BYTES = 256 * 1024;
    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i)(?:^|[_-])(?:token|secret|password|passwd|credential|auth|bearer|session|cookie|key)(?:$|[_-])");

    public static final OutputAllowlist NONE = new OutputAllowlist(Map.of());

    /**
     * One Output to publish.
     *
     * @param sensitive keeps the Output private, whatever the module says
     */
    public record Entry(
            String from,
            OutputType type,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean required,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean sensitive) {}

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public OutputAllowlist {
        Fields.atMost("outputAllowlist", entries.keySet(), MAXIMUM_ENTRIES);
        entries.forEach((name, entry) -> {
            String field = "outputAllowlist." + Fields.outputName("Each key of outputAllowlist", name);
            Fields.outputName(field + ".from", Fields.required(field, entry).from());
            Fields.required(field + ".type", entry.type());
        });
        entries = Collections.unmodifiableMap(new TreeMap<>(entries));
    }

    public static boolean isNamedLikeSecret(String name) {
        return SECRET_NAME.matcher(name).find();
    }

    /** Leaves out the entries for some Outputs. */
    OutputAllowlist without(Predicate<String> outputs) {
        return new OutputAllowlist(Maps.filterValues(entries, entry -> !outputs.test(entry.from())));
    }

    Map<String, JsonNode> select(Map<String, JsonNode> values, Map<String, Withheld> withheld) {
        var selected = new TreeMap<String, JsonNode>();
        entries.forEach((name, entry) -> {
            JsonNode value = values.get(entry.from());
            if (value != null && !isPrivate(name, entry)) {
                selected.put(name, checked(name, entry, value));
            } else if (entry.required()) {
                Withheld reason = withheld.get(entry.from());
                String absence = value == null ? "does not exist" : "is listed as sensitive or named like a secret";
                throw refusal(name, entry, "is required, but " + (reason == null ? absence : reason.explanation()));
            }
        });
        if (Json.MAPPER.writeValueAsBytes(selected).length > MAXIMUM_TOTAL_BYTES) {
            throw ErrorCode.RESOURCE_EXHAUSTED.exception(
                    "outputs_too_large", "The Outputs in outputAllowlist come to more than 256 KiB. List fewer.");
        }
        return selected;
    }

    private static boolean isPrivate(String name, Entry entry) {
        return entry.sensitive() || isNamedLikeSecret(name) || isNamedLikeSecret(entry.from());
    }

    private static JsonNode checked(String name, Entry entry, JsonNode value) {
        if (!entry.type().admits(value)) {
            throw refusal(name, entry, "is not of the type " + entry.type().wireName());
        }
        if (Json.MAPPER.writeValueAsBytes(value).length > MAXIMUM_VALUE_BYTES) {
            throw refusal(name, entry, "is larger than 64 KiB");
        }
        return value;
    }

    private static SepiaException refusal(String name, Entry entry, String problem) {
        return ErrorCode.FAILED_PRECONDITION.exception(
                "output_not_publishable",
                "outputAllowlist.%s: the Output %s %s. Change the module or the allowlist, and plan again."
                        .formatted(name, entry.from(), problem));
    }
}
