package dev.sepia.core.accesschange;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sepia.core.access.Role;
import dev.sepia.core.binding.Subject;
import dev.sepia.core.declaration.Access;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.json.WireEnum;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The effect of a plan on one Interface.
 *
 * @param target absent only for {@link Action#FAIL}
 * @param fields the changes to its declaration
 * @param inputs the changes to its resolved values
 * @param keeps the grants that follow it through the change
 * @param problem why it will be of no use after the apply
 * @param conflict an admin's decision that stands against the blueprint
 */
public record AccessChange(
        Action action,
        @JsonProperty("interface") @Nullable Target target,
        List<ValueChange> fields,
        List<ValueChange> inputs,
        List<Holder> gains,
        List<Holder> loses,
        List<Holder> keeps,
        List<RecentUser> recentUsers,
        @Nullable String problem,
        @Nullable String conflict) {

    public enum Action implements WireEnum {
        ADD,
        /** A resolved value changes, or may. */
        MOVE,
        /** Only its declaration changes. */
        CHANGE,
        /** It stops being Resolved. */
        SUSPEND,
        RESUME,
        RETIRE,
        /** It stays as it is, though its bindings may not. */
        KEEP,
        /** The Capsule's app starts or stops using it for whoever signs in. */
        CONSUME,
        /** A step after the apply will fail. */
        FAIL
    }

    /**
     * The Interface, as it will be.
     *
     * @param id absent while it does not exist
     * @param fedOnly whether the Capsule feeds it without owning it
     */
    public record Target(
            @Nullable InterfaceId id,
            String name,
            String type,
            String version,
            Access.@Nullable Visibility visibility,
            boolean fedOnly) {}

    /** A side is absent where there is no value, and {@code after} also where it is known only after the apply. */
    public record ValueChange(
            String name,
            @Nullable JsonNode before,
            @Nullable JsonNode after,
            boolean unknown) {}

    /** A subject and some of its permissions. It has a name if it is a member, or the plan's Capsule. */
    public record Holder(Subject subjectRef, @Nullable String name, List<String> permissions, String delivery) {}

    public record RecentUser(String principalId, String name, Instant lastUsedAt) {}

    static AccessChange failing(String problem) {
        return about(Action.FAIL, null, List.of(), List.of(), problem);
    }

    static AccessChange about(
            Action action, @Nullable Target target, List<Holder> gains, List<Holder> loses, @Nullable String problem) {
        return new AccessChange(
                action, target, List.of(), List.of(), gains, loses, List.of(), List.of(), problem, null);
    }

    /** False for an entry that only repeats a standing conflict or problem. */
    public boolean changesAccess() {
        return (action != Action.KEEP && action != Action.CONSUME) || !gains.isEmpty() || !loses.isEmpty();
    }

    /** What an approval covers. Who follows a move and who used it lately only inform, and change from day to day. */
    public AccessChange approvedPart() {
        return new AccessChange(action, target, fields, inputs, gains, loses, List.of(), List.of(), null, null);
    }

    public boolean isVisibleTo(Role role) {
        return target == null || target.visibility() != Access.Visibility.PRIVATE || role.includes(Role.ADMIN);
    }
}
