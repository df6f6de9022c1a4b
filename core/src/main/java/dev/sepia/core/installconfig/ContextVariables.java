package dev.sepia.core.installconfig;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.json.Json;
import dev.sepia.core.ownership.OwnershipProof;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Gives variables the facts of their install. */
@Component
public class ContextVariables {
    private final Issuer issuer;

    ContextVariables(Issuer issuer) {
        this.issuer = issuer;
    }

    public Map<String, JsonNode> of(Capsule capsule, Map<String, InstallContext> mapping) {
        var values = new TreeMap<String, JsonNode>();
        mapping.forEach((variable, fact) -> values.put(variable, Json.MAPPER.stringNode(valueOf(capsule, fact))));
        return values;
    }

    private String valueOf(Capsule capsule, InstallContext fact) {
        return switch (fact) {
            case WORKSPACE_ID -> capsule.workspaceId().value();
            case CAPSULE_ID -> capsule.id().value();
            case OWNERSHIP_PROOF -> OwnershipProof.of(capsule.id());
            case ISSUER_URL -> issuer.require();
        };
    }
}
