package dev.sepia.core.access;

import dev.sepia.core.storage.Names;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;

/**
 * A person or a machine account.
 *
 * @param operator runs the installation, which by itself opens no Workspace
 * @param disabled while set, none of its credentials work
 */
public record Principal(@Id PrincipalId id, String name, boolean operator, boolean disabled, Instant createdAt) {
    static Principal create(@Nullable String name, boolean operator) {
        return new Principal(PrincipalId.next(), Names.label("name", name), operator, false, Instant.now());
    }
}
