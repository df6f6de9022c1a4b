package dev.sepia.core.dependency;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.sepia.core.json.Fields;
import dev.sepia.core.output.OutputType;
import dev.sepia.core.storage.StoredAsJson;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which Outputs of a producer become which variables of its consumer. */
public record OutputMapping(@JsonValue Map<String, Entry> entries) implements StoredAsJson {
    private static final int MAXIMUM_ENTRIES = 256;

    static final OutputMapping NONE = new OutputMapping(Map.of());

    /** An entry as it is written. {@code from} and {@code to} default to its key, and {@code required} to true. */
    public record Written(
            @Nullable String from,
            @Nullable String to,
            @Nullable Boolean required,
            @Nullable OutputType type) {}

    public record Entry(
            String from,
            String to,
            boolean required,
            @Nullable OutputType type) {}

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public OutputMapping {
        entries = Collections.unmodifiableMap(new TreeMap<>(entries));
    }

    static OutputMapping of(Map<String, Written> written) {
        Fields.atMost("outputs", written.keySet(), MAXIMUM_ENTRIES);
        var entries = new TreeMap<String, Entry>();
        written.forEach((key, entry) -> {
            String field = "outputs." + Fields.outputName("Each key of outputs", key);
            Fields.required(field, entry);
            entries.put(
                    key,
                    new Entry(
                            Fields.outputName(field + ".from", requireNonNullElse(entry.from(), key)),
                            Fields.outputName(field + ".to", requireNonNullElse(entry.to(), key)),
                            requireNonNullElse(entry.required(), true),
                            entry.type()));
        });
        return new OutputMapping(entries);
    }

    Stream<String> variables() {
        return entries.values().stream().map(Entry::to);
    }
}
