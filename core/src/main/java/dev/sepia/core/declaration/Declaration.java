package dev.sepia.core.declaration;

import dev.sepia.core.json.Fields;
import dev.sepia.core.storage.StoredAsJson;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The editable part of an Interface. One that came from outside is trusted only after {@link Declarations#check}. */
public record Declaration(String name, @Nullable Map<String, String> labels, InterfaceSpec spec)
        implements StoredAsJson {
    private static final int MAXIMUM_LABELS = 64;
    private static final int MAXIMUM_LABEL_KEY = 128;

    /** @param prefix what precedes each field's name in a message */
    Declaration checked(String prefix) {
        return new Declaration(
                Fields.name(prefix + "name", name),
                checkedLabels(prefix + "labels"),
                Fields.required(prefix + "spec", spec).checked(prefix + "spec"));
    }

    private @Nullable Map<String, String> checkedLabels(String field) {
        if (labels == null || labels.isEmpty()) {
            return null;
        }
        Fields.atMost(field, labels.keySet(), MAXIMUM_LABELS);
        var clean = new TreeMap<String, String>();
        labels.forEach((key, value) -> clean.put(
                Fields.text("Each key of " + field, key, MAXIMUM_LABEL_KEY),
                Fields.text("Each value of " + field, value, Fields.MAXIMUM_TEXT)));
        if (clean.size() < labels.size()) {
            throw Fields.invalid(field, "has two keys that differ only in spaces");
        }
        return clean;
    }
}
