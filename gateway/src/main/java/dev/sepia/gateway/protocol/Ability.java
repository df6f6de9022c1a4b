package dev.sepia.gateway.protocol;

import static io.modelcontextprotocol.spec.McpSchema.METHOD_ELICITATION_CREATE;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_SAMPLING_CREATE_MESSAGE;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a server may ask of a client through the gateway. Servers offer different tools according to these. */
public enum Ability {
    FORM_ELICITATION,
    URL_ELICITATION,
    SAMPLING;

    public static final Set<Ability> ALL = Set.of(values());

    /** Reads a client's capabilities, in which an empty {@code elicitation} stands for forms. */
    public static Set<Ability> declaredIn(JsonNode capabilities) {
        JsonNode elicitation = capabilities.path("elicitation");
        return Stream.of(values())
                .filter(ability -> switch (ability) {
                    case FORM_ELICITATION ->
                        elicitation.isObject() && (elicitation.has("form") || !elicitation.has("url"));
                    case URL_ELICITATION -> elicitation.has("url");
                    case SAMPLING -> capabilities.path("sampling").isObject();
                })
                .collect(Collectors.toUnmodifiableSet());
    }

    public static ObjectNode asCapabilities(Set<Ability> abilities) {
        ObjectNode capabilities = Mcp.object();
        for (Ability ability : abilities) {
            switch (ability) {
                case FORM_ELICITATION ->
                    capabilities.withObjectProperty("elicitation").putObject("form");
                case URL_ELICITATION ->
                    capabilities.withObjectProperty("elicitation").putObject("url");
                case SAMPLING -> capabilities.putObject("sampling");
            }
        }
        return capabilities;
    }

    /** Whether a client with these abilities can answer a server's request. */
    public static boolean cover(Set<Ability> abilities, JsonNode request) {
        return switch (Mcp.methodOf(request)) {
            case METHOD_ELICITATION_CREATE ->
                abilities.contains(
                        request.at("/params/mode").stringValue("").equals("url") ? URL_ELICITATION : FORM_ELICITATION);
            case METHOD_SAMPLING_CREATE_MESSAGE -> abilities.contains(SAMPLING);
            default -> false;
        };
    }
}
