package dev.sepia.core.inspection;

import dev.sepia.core.binding.Delivery;
import dev.sepia.core.blueprint.InterfaceBlueprint;
import dev.sepia.core.declaration.Profile;
import dev.sepia.core.installconfig.InstallContext;
import dev.sepia.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a person has made of the {@link Proposals}. Each part is absent if they chose nothing for it. */
public record Choices(
        @Nullable String endpointOutput,
        String delivery,
        @Nullable String launcherOutput,
        @Nullable String issuerVariable,
        @Nullable String ownershipProofVariable) {

    /** The same Interfaces as {@code sepia install --mcp} and {@code --launcher} declare, each granted to the installer. */
    public List<InterfaceBlueprint> blueprints(String capsuleName) {
        // The name prefixes the tools' names. Unlike a Capsule's, it has to start with a letter.
        String name = Character.isDigit(capsuleName.charAt(0)) ? "mcp-" + capsuleName : capsuleName;
        var blueprints = new ArrayList<InterfaceBlueprint>();
        if (endpointOutput != null) {
            // With an audience, later grants ask for tokens by default, which other servers do not check.
            Map<String, String> access = delivery.equals(Delivery.OAUTH2)
                    ? Map.of("visibility", "workspace", "resourceUriInput", "endpoint")
                    : Map.of("visibility", "workspace");
            Map<String, ?> spec = Map.of(
                    "type", Profile.MCP_SERVER.type(),
                    "version", "2025-11-25",
                    "document", Map.of("transport", "streamable-http"),
                    "inputs", Map.of("endpoint", output(endpointOutput)),
                    "access", access);
            blueprints.add(blueprint("mcp", name, spec, Profile.MCP_SERVER, delivery));
        }
        if (launcherOutput != null) {
            Map<String, ?> spec = Map.of(
                    "type", Profile.UI_SURFACE.type(),
                    "version", "1",
                    "document", Map.of("launcher", true, "display", Map.of("title", capsuleName)),
                    "inputs", Map.of("url", output(launcherOutput)),
                    "access", Map.of("visibility", "workspace"));
            blueprints.add(blueprint("launcher", name + ".launcher", spec, Profile.UI_SURFACE, Delivery.NONE));
        }
        return blueprints;
    }

    public Map<String, InstallContext> variableMapping() {
        var mapping = new TreeMap<String, InstallContext>();
        if (issuerVariable != null) {
            mapping.put(issuerVariable, InstallContext.ISSUER_URL);
        }
        if (ownershipProofVariable != null) {
            mapping.put(ownershipProofVariable, InstallContext.OWNERSHIP_PROOF);
        }
        return mapping;
    }

    private static Map<String, String> output(String name) {
        return Map.of("source", "capsule_output", "outputName", name);
    }

    private static InterfaceBlueprint blueprint(
            String key, String name, Map<String, ?> spec, Profile profile, String delivery) {
        Map<String, ?> binding = Map.of(
                "key", "installer",
                "subject", Map.of("source", "installing_principal"),
                "permissions", List.of(profile.permission()),
                "delivery", Map.of("type", delivery));
        return Json.MAPPER.convertValue(
                Map.of("key", key, "name", name, "spec", spec, "bindings", List.of(binding)), InterfaceBlueprint.class);
    }
}
