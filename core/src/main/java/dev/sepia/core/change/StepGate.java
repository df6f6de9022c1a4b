package dev.sepia.core.change;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.change.Turn.Attempt;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.run.Failure;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunStatus;
import dev.sepia.core.run.Runs;
import dev.sepia.core.run.Step;
import dev.sepia.core.run.StepName;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * Decides from the ledger alone whether a step may run, and records how it went. A workflow that was restarted, reset
 * or signalled by hand therefore skips what is done and cannot start what nobody asked for.
 */
@Service
public class StepGate {
    /** After this a parked workflow ends. A retry still works: it starts another. */
    private static final Duration PARKED_FOR = Duration.ofDays(7);

    private final Capsules capsules;
    private final Changes changes;
    private final Runs runs;

    StepGate(Capsules capsules, Changes changes, Runs runs) {
        this.capsules = capsules;
        this.changes = changes;
        this.runs = runs;
    }

    /** A change and its latest Run, as they are while the Capsule is locked. */
    public record Position(Capsule capsule, Change change, Run run) {}

    @Transactional(propagation = Propagation.MANDATORY)
    public Position lock(RunId plan) {
        Capsule capsule = capsules.lock(runs.get(plan).capsuleId());
        return new Position(capsule, changes.get(plan), runs.latestOf(plan));
    }

    /** Begins a step that takes time. End it with {@link #finish} or {@link #note}. */
    @Transactional
    public Turn begin(RunId plan, StepName step) {
        return begin(lock(plan), step);
    }

    public Turn begin(Position position, StepName step) {
        return answer(position, step).orElseGet(() -> {
            Run begun = runs.saveStep(position.run(), position.run().begin(step), step);
            return new Attempt(position.capsule(), position.change(), begun, step);
        });
    }

    /** Stores the attempt's result and its success together, unless the Run was cancelled or a later attempt began. */
    @Transactional
    public Turn finish(Attempt attempt, Consumer<Position> store) {
        Position position = lock(attempt.change().id());
        Run run = position.run();
        if (!run.id().equals(attempt.run().id()) || !attempt.isCurrentIn(run)) {
            return abandon(attempt);
        }
        store.accept(position);
        return after(runs.saveStep(run, run.finish(attempt.step()), attempt.step()), attempt.step());
    }

    /** What to tell the workflow about an attempt that stopped because it was no longer wanted. */
    @Transactional
    public Turn abandon(Attempt attempt) {
        return answer(lock(attempt.change().id()), attempt.step())
                .orElseThrow(() -> ErrorCode.UNAVAILABLE.exception("interrupted", "The attempt was interrupted."));
    }

    /** Does a step that only changes the ledger, whole or not at all. */
    @Transactional
    public Turn perform(RunId plan, StepName step, Consumer<Position> work) {
        Position position = lock(plan);
        return answer(position, step).orElseGet(() -> {
            Run begun = position.run().begin(step);
            work.accept(position);
            return after(runs.saveStep(position.run(), begun.finish(step), step), step);
        });
    }

    public boolean isCurrent(Attempt attempt) {
        return attempt.isCurrentIn(runs.get(attempt.run().id()));
    }

    /** Records why an attempt failed. The step stays running until the workflow gives up and parks it. */
    @Transactional
    public void note(Attempt attempt, Failure failure) {
        Run run = runs.lock(attempt.run().id()).run();
        if (attempt.isCurrentIn(run)) {
            runs.saveStep(run, run.note(attempt.step(), failure), attempt.step());
        }
    }

    /** The same for {@link #perform}, whose transaction took the count of the attempt with it. */
    @Transactional
    public void note(RunId plan, StepName step, Failure failure) {
        Position position = lock(plan);
        if (answer(position, step).isEmpty()) {
            runs.saveStep(position.run(), position.run().begin(step).note(step, failure), step);
        }
    }

    /** Fails the step with the error of its last attempt, or with {@code unexplained} if that attempt left none. */
    @Transactional
    public Turn park(RunId plan, StepName step, Failure unexplained) {
        return park(lock(plan), step, unexplained);
    }

    public Turn park(Position position, StepName step, Failure unexplained) {
        return answer(position, step).orElseGet(() -> {
            Run run = position.run();
            Failure failure = requireNonNullElse(run.step(step).error(), unexplained);
            return parked(
                    position.change(),
                    runs.saveStep(run, run.fail(step, failure), step).step(step));
        });
    }

    /** What to tell the workflow, or nothing if the step is due. */
    public Optional<Turn> answer(Position position, StepName name) {
        Run run = position.run();
        if (run.type().isApply() && !name.belongsToApply()) {
            return Optional.of(Turn.DONE);
        }
        Step step = run.steps().find(name).orElse(null);
        if (step == null || run.status() == RunStatus.CANCELLED || run.status() == RunStatus.EXPIRED) {
            return Optional.of(Turn.ENDED);
        }
        if (step.status() == Step.Status.SUCCEEDED) {
            return Optional.of(after(run, name));
        }
        if (!run.steps().current().equals(Optional.of(step))) {
            return Optional.of(Turn.ENDED);
        }
        return switch (step.status()) {
            case PENDING, RUNNING -> Optional.empty();
            case FAILED -> Optional.of(parked(position.change(), step));
            case WAITING, SUCCEEDED, SKIPPED -> Optional.of(Turn.ENDED);
        };
    }

    private static Turn after(Run run, StepName step) {
        return run.steps().all().getLast().name() == step ? Turn.ENDED : Turn.DONE;
    }

    private static Turn parked(Change change, Step failed) {
        Instant until = requireNonNull(failed.finishedAt()).plus(PARKED_FOR);
        return change.supersededBy() == null && until.isAfter(Instant.now()) ? new Turn.Wait(until) : Turn.ENDED;
    }
}
