package dev.sepia.core.capsule;

import dev.sepia.core.json.WireEnum;

public enum CapsuleStatus implements WireEnum {
    /** No apply has touched it yet. */
    PENDING,
    ACTIVE,
    /** An apply stopped part of the way, so its resources and Outputs are uncertain until another succeeds. */
    ERROR,
    DESTROYED
}
