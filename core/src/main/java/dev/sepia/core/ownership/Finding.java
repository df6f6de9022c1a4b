package dev.sepia.core.ownership;

import dev.sepia.core.json.WireEnum;
import dev.sepia.core.run.Failure;

/** The result of one look for a claim's proof. */
public sealed interface Finding {
    enum Method implements WireEnum {
        HTTPS_CHALLENGE,
        DNS_RECORD,
        MANAGED_HOSTNAME,
        CONTROL_MCP
    }

    record Proved(Method method) implements Finding {}

    /** No proof was seen. It may be back in a moment, so an earlier proof stands until it lapses. */
    record Missing(String observed) implements Finding {}

    /** No proof could help, and an earlier one ends now. */
    record Refused(Failure why) implements Finding {
        Refused(String code, String message) {
            this(new Failure(code, message));
        }
    }
}
