package dev.sepia.gateway.upstream;

import dev.sepia.gateway.protocol.Mcp;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** What the gateway and a server have agreed on. */
record Handshake(@Nullable String sessionId, @Nullable String revision, JsonNode capabilities) {
    static final Handshake NONE = new Handshake(null, null, MissingNode.getInstance());
    static final Handshake STATELESS = new Handshake(null, Mcp.STATELESS_REVISION, MissingNode.getInstance());

    boolean isStateless() {
        return Mcp.STATELESS_REVISION.equals(revision);
    }

    boolean announcesChanges() {
        return Stream.of("/tools/listChanged", "/prompts/listChanged", "/resources/listChanged", "/resources/subscribe")
                .anyMatch(capability -> capabilities.at(capability).booleanValue(false));
    }
}
