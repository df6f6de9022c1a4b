package dev.sepia.cli.capsule;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.shell.Exit;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What a module without a manifest is to offer, confirmed by the names of its Outputs and variables. */
final class OfferOptions {
    private static final String MCP_SPEC = """
            {
              "type": "mcp.server",
              "version": "2025-11-25",
              "document": {"transport": "streamable-http"},
              "access": {"visibility": "workspace"}
            }""";
    private static final String LAUNCHER_SPEC = """
            {
              "type": "interface.ui.surface",
              "version": "1",
              "document": {"launcher": true},
              "access": {"visibility": "workspace"}
            }""";

    @Option(
            names = "--mcp",
            paramLabel = "OUTPUT",
            description = "Offer the MCP server whose URL is in this Output, and give yourself its tools.")
    @Nullable
    String mcpOutput;

    @Option(
            names = "--delivery",
            paramLabel = "TYPE",
            description = "With --mcp: none, or oauth2 for a server that checks Sepia's tokens. At first: none.")
    @Nullable
    String delivery;

    @Option(
            names = "--launcher",
            paramLabel = "OUTPUT",
            description = "Offer the web page whose URL is in this Output.")
    @Nullable
    String launcherOutput;

    @Option(names = "--issuer-var", paramLabel = "NAME", description = "Give this variable the URL of Sepia's issuer.")
    @Nullable
    String issuerVariable;

    @Option(
            names = "--proof-var",
            paramLabel = "NAME",
            description = "Give this variable the Capsule's ownership proof.")
    @Nullable
    String proofVariable;

    /** These options add to what the file gives, or else to what the Capsule has now. */
    void addTo(ObjectNode config, String capsuleName, Supplier<JsonNode> current) {
        // The name prefixes the tools' names. Unlike a Capsule's, it has to start with a letter.
        String name = capsuleName.replaceFirst("^(?=\\d)", "mcp-");
        if (mcpOutput != null) {
            // An update that leaves the option out must not take the tokens away from a server that checks them.
            String type = delivery != null ? delivery.strip().toLowerCase(Locale.ROOT) : deliveryIn(current.get());
            ObjectNode blueprint = replace(config, "mcp", current).put("name", name);
            declare(blueprint, MCP_SPEC, "endpoint", mcpOutput);
            if (type.equals("oauth2")) {
                // With an audience, later grants ask for tokens by default, which other servers do not check.
                blueprint.withObject("/spec/access").put("resourceUriInput", "endpoint");
            }
            bindInstaller(blueprint, "mcp.invoke", type);
        } else if (delivery != null) {
            throw Exit.USAGE.because("--delivery says how to reach the server of --mcp. Give that option too.");
        }
        if (launcherOutput != null) {
            ObjectNode blueprint = replace(config, "launcher", current).put("name", name + ".launcher");
            declare(blueprint, LAUNCHER_SPEC, "url", launcherOutput);
            blueprint.withObject("/spec/document/display").put("title", capsuleName);
            bindInstaller(blueprint, "ui.open", "none");
        }
        if (issuerVariable != null) {
            mapping(config, current).put(issuerVariable, "issuer_url");
        }
        if (proofVariable != null) {
            mapping(config, current).put(proofVariable, "ownership_proof");
        }
    }

    private static String deliveryIn(JsonNode config) {
        return config.path("interfaceBlueprints")
                .valueStream()
                .filter(blueprint -> Json.text(blueprint, "key").equals("mcp"))
                .flatMap(blueprint -> blueprint.at("/bindings/0/delivery/type").stringValueOpt().stream())
                .findFirst()
                .orElse("none");
    }

    private static ObjectNode replace(ObjectNode config, String key, Supplier<JsonNode> current) {
        if (!(field(config, "interfaceBlueprints", current, config.arrayNode()) instanceof ArrayNode blueprints)) {
            throw Exit.USAGE.because("interfaceBlueprints in the --config file must be a list.");
        }
        blueprints.removeIf(other -> Json.text(other, "key").equals(key));
        return blueprints.addObject().put("key", key);
    }

    private static ObjectNode mapping(ObjectNode config, Supplier<JsonNode> current) {
        if (field(config, "installContextVariableMapping", current, config.objectNode())
                instanceof ObjectNode mapping) {
            return mapping;
        }
        throw Exit.USAGE.because("installContextVariableMapping in the --config file must be an object.");
    }

    private static JsonNode field(ObjectNode config, String name, Supplier<JsonNode> current, JsonNode empty) {
        if (!config.has(name)) {
            config.set(name, current.get().optional(name).orElse(empty));
        }
        return config.get(name);
    }

    private static void declare(ObjectNode blueprint, String spec, String input, String output) {
        blueprint.set("spec", Json.MAPPER.readTree(spec));
        blueprint
                .withObject("/spec/inputs/" + input)
                .put("source", "capsule_output")
                .put("outputName", output);
    }

    private static void bindInstaller(ObjectNode blueprint, String permission, String delivery) {
        ObjectNode binding = blueprint.putArray("bindings").addObject().put("key", "installer");
        binding.putObject("subject").put("source", "installing_principal");
        binding.putArray("permissions").add(permission);
        binding.putObject("delivery").put("type", delivery);
    }
}
