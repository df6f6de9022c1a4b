package dev.sepia.core.interfaces;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.resource.ResourceId;
import java.util.Optional;

public record Owner(Kind kind, String id) {
    public enum Kind {
        @JsonProperty("Workspace")
        WORKSPACE,
        @JsonProperty("Capsule")
        CAPSULE,
        @JsonProperty("Resource")
        RESOURCE
    }

    public static Owner of(CapsuleId capsule) {
        return new Owner(Kind.CAPSULE, capsule.value());
    }

    public static Owner of(ResourceId resource) {
        return new Owner(Kind.RESOURCE, resource.value());
    }

    public Optional<CapsuleId> capsule() {
        return kind == Kind.CAPSULE ? Optional.of(new CapsuleId(id)) : Optional.empty();
    }
}
