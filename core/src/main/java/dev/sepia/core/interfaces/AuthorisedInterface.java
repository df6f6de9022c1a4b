package dev.sepia.core.interfaces;

import dev.sepia.core.access.WorkspaceId;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A Resolved Interface, and the binding that lets the caller use this revision of it. */
public record AuthorisedInterface(
        InterfaceId id,
        WorkspaceId workspaceId,
        String name,
        Owner owner,
        String version,
        JsonNode document,
        Map<String, JsonNode> resolvedInputs,
        Map<String, Provenance> provenance,
        long revision,
        BindingId bindingId,
        String deliveryType,
        boolean hasPolicy) {}
