package dev.sepia.gateway.upstream;

import dev.sepia.gateway.protocol.Mcp;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** What the gateway and a server have agreed on. */
record Handshake(@Nullable String sessionId, @Nullable String revision, JsonNode capabilities) {
    static final Handshake NONE = new Handshake(null, null, MissingNode.getInstance());
    static final Handshake STATELESS = new Handshake(null, Mcp.STATELESS_REVISION, MissingNode.getInstance());

    private static final List<JsonPointer> ANNOUNCEMENTS = Stream.of(
                    "/tools/listChanged", "/prompts/listChanged", "/resources/listChanged", "/resources/subscribe")
            .map(JsonPointer::compile)
            .toList();

    /** A session lasts long, so it keeps no more of what a server says of itself than the gateway carries. */
    static Handshake agreed(@Nullable String sessionId, String revision, JsonNode result) {
        ObjectNode kept = Mcp.object();
        for (String feature : List.of("tools", "prompts", "resources", "completions", "logging")) {
            if (result.path("capabilities").path(feature) instanceof ObjectNode offered) {
                kept.set(
                        feature,
                        Mcp.shallowCopy(offered)
                                .retain("listChanged", "subscribe")
                                .removeIf(flag -> !flag.isBoolean()));
            }
        }
        return new Handshake(sessionId, revision, kept);
    }

    boolean isStateless() {
        return Mcp.STATELESS_REVISION.equals(revision);
    }

    boolean announcesChanges() {
        return ANNOUNCEMENTS.stream().anyMatch(flag -> capabilities.at(flag).booleanValue(false));
    }
}
