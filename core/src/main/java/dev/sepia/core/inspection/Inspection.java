package dev.sepia.core.inspection;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.Origin;
import dev.sepia.core.json.WireEnum;
import dev.sepia.core.run.Failure;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One request to look at a module. It ends with a report or an error. */
public record Inspection(
        InspectionId id,
        WorkspaceId workspaceId,
        Origin origin,
        @Nullable ModuleReport report,
        @Nullable Failure error,
        Instant createdAt) {
    public static final Duration TIME_LIMIT = Duration.ofMinutes(10);

    public enum Status implements WireEnum {
        RUNNING,
        SUCCEEDED,
        FAILED
    }

    public Status status() {
        return report != null ? Status.SUCCEEDED : error != null ? Status.FAILED : Status.RUNNING;
    }

    public boolean hasRunOutOfTime() {
        return status() == Status.RUNNING && createdAt.plus(TIME_LIMIT).isBefore(Instant.now());
    }

    public Inspection succeed(ModuleReport found) {
        return new Inspection(id, workspaceId, origin, found, null, createdAt);
    }

    public Inspection fail(Failure why) {
        return new Inspection(id, workspaceId, origin, null, why, createdAt);
    }

    public Inspection timeOut() {
        return fail(new Failure("time_limit", "No worker finished the inspection in time. Ask for it again."));
    }
}
