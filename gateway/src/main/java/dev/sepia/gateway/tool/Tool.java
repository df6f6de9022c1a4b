package dev.sepia.gateway.tool;

import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.server.ToolNames;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A tool's definition as its server gave it. */
record Tool(String name, String qualifiedName, ObjectNode definition) {
    private static final int MAX_NAME_LENGTH = 256;

    /**
     * Empty for a definition that would make clients reject the whole list, and for a tool that runs only as a task,
     * which the gateway does not carry.
     */
    static Optional<Tool> read(String serverName, JsonNode definition) {
        String name =
                definition.path("name").isString() ? definition.path("name").stringValue() : "";
        if (definition instanceof ObjectNode object
                && !name.isEmpty()
                && name.length() <= MAX_NAME_LENGTH
                && definition.path("inputSchema").isObject()
                && !"required".equals(definition.at("/execution/taskSupport").stringValue(""))) {
            return Optional.of(new Tool(name, ToolNames.qualify(serverName, name), object));
        }
        return Optional.empty();
    }

    ObjectNode qualifiedDefinition() {
        return Mcp.object().setAll(definition).put("name", qualifiedName);
    }
}
