package dev.sepia.core.policy;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.WireEnum;
import dev.sepia.core.storage.Names;
import org.jspecify.annotations.Nullable;

/**
 * One rule of a Workspace policy.
 *
 * @param when a CEL expression; the rule gives its result to each plan for which that is true
 */
public record Rule(
        String name, String when, Result result, @Nullable String message) {
    public enum Result implements WireEnum {
        WARN,
        DENY,
        APPROVE
    }

    public Rule {
        name = Names.label("name", name);
        if (when == null || result == null) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "A rule needs when, a CEL expression, and result: warn, deny or approve.");
        }
        message = message == null ? null : Names.label("message", message);
    }
}
