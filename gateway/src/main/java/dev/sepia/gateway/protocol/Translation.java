package dev.sepia.gateway.protocol;

import static io.modelcontextprotocol.modern.McpSchema.METHOD_SERVER_DISCOVER;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_PROMPT_LIST;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_RESOURCES_LIST;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_RESOURCES_READ;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_RESOURCES_TEMPLATES_LIST;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_TOOLS_CALL;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_TOOLS_LIST;

import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The few differences between the revisions in what a reply holds. All else passes unchanged. */
public final class Translation {
    private static final int RESOURCE_NOT_FOUND = -32002;
    private static final Set<String> CACHEABLE = Set.of(
            METHOD_SERVER_DISCOVER,
            METHOD_TOOLS_LIST,
            METHOD_PROMPT_LIST,
            METHOD_RESOURCES_LIST,
            METHOD_RESOURCES_TEMPLATES_LIST,
            METHOD_RESOURCES_READ);

    private Translation() {}

    /** Changes the reply in place. Nothing may be cached, because it was for one caller and a revoke counts at once. */
    public static void forStatelessClient(String method, Reply reply) {
        switch (reply) {
            case Reply.Result(ObjectNode result) -> {
                if (!result.has("resultType")) {
                    result.put("resultType", "complete");
                }
                if (CACHEABLE.contains(method) && !asksForInput(result)) {
                    result.put("ttlMs", 0).put("cacheScope", "private");
                }
            }
            case Reply.Rejection rejection -> {
                if (rejection.code() == RESOURCE_NOT_FOUND) {
                    rejection.error().put("code", ErrorCodes.INVALID_PARAMS);
                }
            }
        }
    }

    /** Changes the reply in place. These clients reject structured output that is no object, and read the text instead. */
    public static void forSessionClient(String method, Reply reply) {
        if (!(reply instanceof Reply.Result(ObjectNode result))) {
            return;
        }
        if (result.remove("resultType") != null) {
            result.remove(List.of("ttlMs", "cacheScope"));
            if (result.path("_meta") instanceof ObjectNode meta
                    && meta.remove(MetaKeys.SERVER_INFO) != null
                    && meta.isEmpty()) {
                result.remove("_meta");
            }
        }
        if (method.equals(METHOD_TOOLS_CALL)
                && !result.path("structuredContent").isObject()) {
            result.remove("structuredContent");
        }
        if (method.equals(METHOD_TOOLS_LIST)) {
            for (JsonNode tool : result.path("tools")) {
                if (tool instanceof ObjectNode definition
                        && !tool.at("/outputSchema/type").stringValue("").equals("object")) {
                    definition.remove("outputSchema");
                }
            }
        }
    }

    public static boolean asksForInput(JsonNode result) {
        return result.path("resultType").stringValue("").equals("input_required");
    }
}
