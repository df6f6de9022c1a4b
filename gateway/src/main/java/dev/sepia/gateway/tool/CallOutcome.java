package dev.sepia.gateway.tool;

import dev.sepia.core.json.WireEnum;
import dev.sepia.gateway.protocol.Reply;
import tools.jackson.databind.JsonNode;

/** How a call ended, as the audit trail has it. */
enum CallOutcome implements WireEnum {
    SUCCEEDED,
    /** The server answered with an error. */
    FAILED,
    /** There is no such tool, or the caller may not use it. */
    REFUSED,
    /** The server did not take the call. */
    NOT_RUN,
    /** The call was sent, and no usable answer came. */
    UNKNOWN;

    static CallOutcome of(Reply reply) {
        return reply instanceof Reply.Result(JsonNode result)
                        && !result.path("isError").booleanValue(false)
                ? SUCCEEDED
                : FAILED;
    }
}
