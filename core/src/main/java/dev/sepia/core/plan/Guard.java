package dev.sepia.core.plan;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.storage.StoredAsJson;
import java.util.List;
import java.util.Map;

/** The fingerprints of a plan's inputs, by name. The commit and the provider lock are inside the stored plan itself. */
public record Guard(Map<String, String> inputs) implements StoredAsJson {
    /** Refuses, naming what has changed, unless every input is as it was when this guard was taken. */
    public void require(Guard now) {
        List<String> changed = now.inputs.keySet().stream()
                .filter(name -> inputs.containsKey(name) && !inputs.get(name).equals(now.inputs.get(name)))
                .sorted()
                .toList();
        if (!changed.isEmpty()) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    changed.getFirst() + "_changed",
                    "The plan is out of date: its %s changed after it was made. Plan again."
                            .formatted(String.join(" and ", changed).replace('_', ' ')));
        }
    }
}
