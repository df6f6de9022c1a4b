package dev.sepia.gateway.call;

import dev.sepia.core.json.WireEnum;
import dev.sepia.gateway.protocol.Reply;
import tools.jackson.databind.node.ObjectNode;

/** How a call ended. */
public enum Outcome implements WireEnum {
    RUNNING,
    SUCCEEDED,
    /** The server answered with an error. */
    FAILED,
    /** The gateway did not make the call, or the server did not take it. */
    NOT_RUN,
    /** The client gave up after the call was sent. */
    CANCELLED,
    /** No usable answer came, or the API server that made the call is gone. */
    UNKNOWN;

    static Outcome of(Reply reply) {
        return reply instanceof Reply.Result(ObjectNode result)
                        && !result.path("isError").booleanValue(false)
                ? SUCCEEDED
                : FAILED;
    }
}
