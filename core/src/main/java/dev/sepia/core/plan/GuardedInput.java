package dev.sepia.core.plan;

import dev.sepia.core.capsule.Capsule;

/** Something outside a plan that the plan depends on. Each bean of this type adds one check to the saved-plan guard. */
public interface GuardedInput {
    /** A snake_case name for the reason code, such as {@code provider_bindings}. Users read it with spaces. */
    String name();

    /** Text that changes whenever the input does. It is stored in clear, so it must not be derived from a secret. */
    String fingerprint(Capsule capsule);
}
