package dev.sepia.gateway.protocol;

import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The revisions that the gateway speaks, and its JSON-RPC messages. */
public final class Mcp {
    /** The revision that has no handshake and no session, and in which a server asks by answering. */
    public static final String STATELESS_REVISION = io.modelcontextprotocol.modern.McpSchema.LATEST_PROTOCOL_VERSION;

    /** Those that begin with {@code initialize}, newest first. */
    public static final List<String> SESSION_REVISIONS =
            List.of(ProtocolVersions.MCP_2025_11_25, ProtocolVersions.MCP_2025_06_18, ProtocolVersions.MCP_2025_03_26);

    public static final List<String> REVISIONS = Stream.concat(
                    Stream.of(STATELESS_REVISION), SESSION_REVISIONS.stream())
            .toList();

    public static final McpSchema.Implementation SEPIA = McpSchema.Implementation.builder(
                    "sepia",
                    Objects.requireNonNullElse(Mcp.class.getPackage().getImplementationVersion(), "development"))
            .title("Sepia")
            .build();

    /** Numbers keep every digit. The token limit bounds a tree's memory, which a limit on bytes does not. */
    public static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxTokenCount(1_000_000)
                            .maxNestingDepth(200)
                            .build())
                    .build())
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private Mcp() {}

    public static ObjectNode object() {
        return JSON.createObjectNode();
    }

    public static ObjectNode notification(String method) {
        return envelope().put("method", method);
    }

    public static ObjectNode notification(String method, JsonNode params) {
        return notification(method).set("params", params);
    }

    public static ObjectNode request(long id, String method, JsonNode params) {
        return notification(method, params).put("id", id);
    }

    public static String methodOf(JsonNode message) {
        return message.path("method").stringValue("");
    }

    /** A copy whose members can be replaced, or an empty object for anything else. */
    public static ObjectNode shallowCopy(JsonNode value) {
        return value instanceof ObjectNode object ? object().setAll(object) : object();
    }

    public static ObjectNode response(JsonNode id, Reply reply) {
        ObjectNode response = envelope().set("id", id);
        return switch (reply) {
            case Reply.Result(ObjectNode result) -> response.set("result", result);
            case Reply.Rejection(ObjectNode error) -> response.set("error", error);
        };
    }

    /** A failed tool result, which a client shows to its model. */
    public static ObjectNode toolError(String message) {
        ObjectNode result = object();
        result.putArray("content").addObject().put("type", "text").put("text", message);
        return result.put("isError", true);
    }

    private static ObjectNode envelope() {
        return object().put("jsonrpc", McpSchema.JSONRPC_VERSION);
    }
}
