package dev.sepia.core.change;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.installconfig.InstallSettings;
import java.util.Optional;

/** Something beyond the plain sandbox that a Capsule's code receives when it runs. Each bean of this type is one kind. */
public interface Privilege {
    /** Words that finish "This Capsule ...", or nothing if the Capsule does not have it. */
    Optional<String> heldBy(Capsule capsule, InstallSettings settings);
}
