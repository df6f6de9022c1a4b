package dev.sepia.gateway.relay;

import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_PROMPTS_LIST_CHANGED;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_RESOURCES_LIST_CHANGED;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_RESOURCES_UPDATED;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_TOOLS_LIST_CHANGED;

import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.tool.Toolbox;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The changes that a client wants to hear of.
 *
 * @param lists the methods of the notifications about lists
 */
public record Interests(Set<String> lists, Set<String> resources) {
    private static final Map<String, String> FILTERS = Map.of(
            "toolsListChanged", METHOD_NOTIFICATION_TOOLS_LIST_CHANGED,
            "promptsListChanged", METHOD_NOTIFICATION_PROMPTS_LIST_CHANGED,
            "resourcesListChanged", METHOD_NOTIFICATION_RESOURCES_LIST_CHANGED);

    /** A client with a session hears of every list. */
    public static Interests ofSession(Set<String> resources) {
        return new Interests(Set.copyOf(FILTERS.values()), resources);
    }

    /** The part of a stateless client's filter that the endpoint honours. */
    public static Interests ofFilter(JsonNode filter, Toolbox toolbox) {
        boolean all = toolbox instanceof Toolbox.OfServer;
        return new Interests(
                FILTERS.entrySet().stream()
                        .filter(list -> filter.path(list.getKey()).booleanValue(false))
                        .map(Map.Entry::getValue)
                        .filter(method -> all || method.equals(METHOD_NOTIFICATION_TOOLS_LIST_CHANGED))
                        .collect(Collectors.toSet()),
                filter.path("resourceSubscriptions")
                        .valueStream()
                        .filter(JsonNode::isString)
                        .limit(all ? ResourceSubscriptions.MAX_RESOURCES : 0)
                        .map(JsonNode::stringValue)
                        .collect(Collectors.toSet()));
    }

    public ObjectNode asFilter() {
        ObjectNode filter = Mcp.object();
        FILTERS.forEach((name, method) -> {
            if (lists.contains(method)) {
                filter.put(name, true);
            }
        });
        resources.forEach(
                uri -> filter.withArrayProperty("resourceSubscriptions").add(uri));
        return filter;
    }

    /** An update may name a part of the resource that was subscribed to. */
    boolean cover(JsonNode notification) {
        String uri = notification.at("/params/uri").stringValue("");
        return Mcp.methodOf(notification).equals(METHOD_NOTIFICATION_RESOURCES_UPDATED)
                ? resources.stream()
                        .anyMatch(resource -> uri.equals(resource) || uri.startsWith(resource.replaceFirst("/?$", "/")))
                : lists.contains(Mcp.methodOf(notification));
    }
}
