package dev.sepia.core.binding;

import dev.sepia.core.json.Fields;
import dev.sepia.core.storage.StoredAsJson;
import java.util.List;

/** What a binding grants. Terms never change: a binding is revoked, and another is created. */
public record Terms(Subject subjectRef, List<String> permissions, Delivery delivery) implements StoredAsJson {
    private static final int MAXIMUM_PERMISSIONS = 64;

    /**
     * Refuses terms that break a rule.
     *
     * @param prefix what precedes each field's name in a message
     */
    public Terms checked(String prefix) {
        String field = prefix + "permissions";
        if (Fields.required(field, permissions).isEmpty()) {
            throw Fields.invalid(field, "must list at least one permission, such as mcp.invoke");
        }
        Fields.atMost(field, permissions, MAXIMUM_PERMISSIONS);
        return new Terms(
                Fields.required(prefix + "subjectRef", subjectRef).checked(prefix + "subjectRef"),
                Fields.each(field, permissions, Fields::permission).stream()
                        .distinct()
                        .toList(),
                Fields.required(prefix + "delivery", delivery).checked(prefix + "delivery"));
    }
}
