package dev.sepia.gateway.call;

import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.tool.Tool;
import dev.sepia.gateway.upstream.Peer;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A {@code tools/call} as a client made it.
 *
 * @param headers those of its HTTP request, if its revision repeats arguments there
 */
public record CallRequest(
        CallId id, JsonNode params, Peer peer, @Nullable Function<String, @Nullable String> headers) {
    /** For a call that Sepia's own pages make. */
    public static CallRequest of(String name, JsonNode arguments) {
        return new CallRequest(
                CallId.next(), Mcp.object().put("name", name).set("arguments", arguments), Peer.absent(), null);
    }

    boolean isWellFormed() {
        return params.path("name").isString()
                && (!params.hasNonNull("arguments") || params.path("arguments").isObject());
    }

    String name() {
        return params.path("name").stringValue();
    }

    /** The name as a record or a message may hold it. */
    String printableName() {
        return name().codePoints()
                .limit(128)
                .map(codePoint -> Tool.isUnprintable(codePoint) ? '?' : codePoint)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    JsonNode arguments() {
        return params.hasNonNull("arguments") ? params.path("arguments") : Mcp.object();
    }

    /** Leaves out a request for a task, which the gateway does not carry. */
    ObjectNode paramsFor(Tool tool) {
        ObjectNode forwarded = Mcp.object().put("name", tool.name());
        for (String member : List.of("arguments", "_meta")) {
            if (params.hasNonNull(member)) {
                forwarded.set(member, params.path(member));
            }
        }
        return forwarded;
    }
}
