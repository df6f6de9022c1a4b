package dev.sepia.core.installconfig;

import dev.sepia.core.binding.Delivery;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.run.Failure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An Interface that a Capsule's app uses for whoever signs in to it. The plan picks it, so a sign-in grants only what a
 * review has shown.
 *
 * @param interfaceId absent if there is a {@code problem}, and then nobody can sign in
 */
public record Consumption(
        String key,
        String type,
        String version,
        List<String> permissions,
        Delivery delivery,
        @Nullable InterfaceId interfaceId,
        @Nullable String interfaceName,
        @Nullable Failure problem) {}
