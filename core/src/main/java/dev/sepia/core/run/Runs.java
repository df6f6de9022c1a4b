package dev.sepia.core.run;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.storage.Notifications;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;

/** Reads and stores Runs. Every write is audited, and wakes whoever waits for the Run. */
@Service
public class Runs {
    private final RunRepository runs;
    private final Capsules capsules;
    private final Audit audit;
    private final Notifications notifications;
    private final ApplicationEventPublisher events;

    Runs(
            RunRepository runs,
            Capsules capsules,
            Audit audit,
            Notifications notifications,
            ApplicationEventPublisher events) {
        this.runs = runs;
        this.capsules = capsules;
        this.audit = audit;
        this.notifications = notifications;
        this.events = events;
    }

    /** A Run as it is while its Capsule is locked. */
    public record Locked(Capsule capsule, Run run) {}

    public Run get(Caller caller, RunId id) {
        Run run = get(id);
        caller.require(Action.READ, run.workspaceId());
        return run;
    }

    /** Newest first. */
    public Page<Run> list(
            Caller caller,
            WorkspaceId workspace,
            @Nullable CapsuleId capsule,
            @Nullable RunStatus status,
            PageRequest page) {
        caller.require(Action.READ, workspace);
        if (capsule == null) {
            return page.of(
                    status == null
                            ? runs.list(workspace, page.before(), page.rows())
                            : runs.listByStatus(workspace, status, page.before(), page.rows()),
                    Run::id);
        }
        if (!capsules.get(caller, capsule).workspaceId().equals(workspace)) {
            throw ErrorCode.NOT_FOUND.exception("The Capsule " + capsule + " is in another Workspace.");
        }
        return page.of(
                status == null
                        ? runs.listOfCapsule(capsule, page.before(), page.rows())
                        : runs.listOfCapsuleByStatus(capsule, status, page.before(), page.rows()),
                Run::id);
    }

    public Run get(RunId id) {
        return runs.find(id).orElseThrow(() -> notFound(id));
    }

    /** The Run that applies the plan if there is one, or else the plan itself. */
    public Run latestOf(RunId plan) {
        return runs.latestOf(plan).orElseThrow(() -> notFound(plan));
    }

    /** The latest apply that got as far as starting OpenTofu. */
    public Optional<Run> lastStartedApply(CapsuleId capsule) {
        return runs.lastStartedApply(capsule);
    }

    public Optional<Run> lastSuccessfulApply(CapsuleId capsule) {
        return runs.lastSuccessfulApply(capsule);
    }

    public Locked lock(RunId id) {
        Capsule capsule = capsules.lock(get(id).capsuleId());
        return new Locked(capsule, get(id));
    }

    public Locked lock(Caller caller, Action action, RunId id) {
        Run run = get(id);
        caller.require(action, run.workspaceId());
        Capsule capsule = capsules.lock(run.capsuleId());
        return new Locked(capsule, get(id));
    }

    public Run insert(Run run) {
        runs.insert(run);
        Map<String, ?> details = Map.of("type", run.type(), "capsuleId", run.capsuleId(), "planRunId", run.planRunId());
        audit.record(run.workspaceId(), run.createdBy(), "run.created", run.id(), details);
        events.publishEvent(new RunChanged(run));
        return run;
    }

    /**
     * Stores the Run's next state.
     *
     * @param action what happened, for the audit trail
     */
    @CanIgnoreReturnValue
    public Run save(Run before, Run after, @Nullable PrincipalId actor, String action, Map<String, ?> details) {
        runs.update(after);
        audit.record(after.workspaceId(), actor, action, after.id(), details);
        notifications.publish(after.id());
        if (after.status() != before.status()) {
            events.publishEvent(new RunChanged(after));
        }
        return after;
    }

    /** Saves what a worker did to one step. */
    @CanIgnoreReturnValue
    public Run saveStep(Run before, Run after, StepName name) {
        Step step = after.step(name);
        var details = new LinkedHashMap<String, Object>();
        details.put("step", name);
        details.put("attempt", step.attempts());
        if (step.error() != null) {
            details.put("errorCode", step.error().code());
        }
        return save(before, after, null, "run.step_" + step.status().wireName(), details);
    }

    private static SepiaException notFound(RunId id) {
        return ErrorCode.NOT_FOUND.exception("There is no Run " + id + ".");
    }
}
