package dev.sepia.core.usepolicy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.policy.Expressions;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.relational.core.mapping.Table;

/**
 * A condition on each use of the Interfaces that name it.
 *
 * @param message what someone whom it refuses is told
 */
@Table("interface_policy")
public record UsePolicy(
        @Id UsePolicyId id,
        WorkspaceId workspaceId,
        String name,
        String expression,
        @Nullable String message,
        Instant updatedAt) {

    static final Expressions EXPRESSIONS = new Expressions("principal", "interface", "permission", "now");

    /** Empty if it admits this use by a member. */
    Optional<String> objection(Caller user, Interface target, String permission) {
        Map<String, ?> variables = Map.of(
                "principal",
                        Map.of(
                                "id", user.principalId().value(),
                                "role",
                                        requireNonNull(user.roles().get(workspaceId))
                                                .wireName()),
                "interface",
                        Map.of(
                                "name", target.name(),
                                "type", target.spec().type(),
                                "version", target.spec().version(),
                                "labels",
                                        requireNonNullElse(target.declaration().labels(), Map.of())),
                "permission", permission,
                "now", Instant.now());
        try {
            return EXPRESSIONS.holds(expression, variables)
                    ? Optional.empty()
                    : Optional.of("The policy %s refuses this use. %s"
                            .formatted(name, requireNonNullElse(message, "It admits only: " + expression)));
        } catch (SepiaException failure) {
            return Optional.of(
                    "The policy %s admits nobody for whom it cannot be evaluated. An admin can correct it: %s"
                            .formatted(name, failure.getMessage()));
        }
    }
}
