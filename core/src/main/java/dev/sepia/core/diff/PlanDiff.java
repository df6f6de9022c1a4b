package dev.sepia.core.diff;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The changes of a plan. Resources and outputs that stay as they are do not appear. */
public record PlanDiff(List<ResourceChange> resources, List<OutputChange> outputs) {
    /** A longer value is cut here, and ends with a note of how much is missing. */
    public static final int LONGEST_VALUE = 16_384;

    /** A replacement counts once as an addition and once as a destruction, as in OpenTofu's own summary. */
    public record Summary(int add, int change, int destroy, int imports) {}

    /**
     * What happens to one resource.
     *
     * @param actions of create, update, delete, read and forget; none if the resource is only imported or moved
     */
    public record ResourceChange(
            String address,
            String type,
            List<String> actions,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean importing,
            @Nullable String previousAddress,
            List<AttributeChange> attributes) {}

    public record OutputChange(String name, List<String> actions, List<AttributeChange> attributes) {}

    /**
     * One value before and after.
     *
     * @param path such as {@code tags.name} or {@code rules[0].port}; empty for the whole value of an output
     */
    public record AttributeChange(
            String path,
            @Nullable JsonNode before,
            @Nullable JsonNode after,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean sensitive,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean unknown,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean forcesReplacement) {}

    public Summary summary() {
        int imports = (int) resources.stream().filter(ResourceChange::importing).count();
        return new Summary(count("create"), count("update"), count("delete"), imports);
    }

    /** Forgetting counts too: the resource lives on, but nothing tracks it any more. */
    @JsonIgnore
    public boolean isDestructive() {
        return count("delete") + count("forget") > 0;
    }

    @JsonIgnore
    public boolean isEmpty() {
        return resources.isEmpty() && outputs.isEmpty();
    }

    private int count(String action) {
        return (int) resources.stream()
                .filter(resource -> resource.actions().contains(action))
                .count();
    }
}
