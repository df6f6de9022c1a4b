package dev.sepia.gateway.policy;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.WireEnum;
import dev.sepia.core.storage.Names;
import org.jspecify.annotations.Nullable;

/**
 * One rule of a call policy.
 *
 * @param when a CEL expression
 * @param message told to a caller whom the rule denies
 */
public record CallRule(
        String name, String when, Effect result, @Nullable String message) {
    public enum Effect implements WireEnum {
        ALLOW,
        CONFIRM,
        DENY
    }

    public CallRule {
        name = Names.label("name", name);
        if (when == null || result == null) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "A rule needs when, a CEL expression, and result: allow, confirm or deny.");
        }
        message = message == null ? null : Names.label("message", message);
    }
}
