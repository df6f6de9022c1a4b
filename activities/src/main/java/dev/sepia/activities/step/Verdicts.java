package dev.sepia.activities.step;

import dev.sepia.core.change.Turn;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.run.Failure;
import dev.sepia.core.storage.DatabaseFailures;
import dev.sepia.workflows.change.Verdict;
import io.temporal.activity.Activity;
import io.temporal.failure.ApplicationErrorCategory;
import io.temporal.failure.ApplicationFailure;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Translates for the workflow. Messages go to the ledger; Temporal's history gets a verdict or an error code alone. */
final class Verdicts {
    private static final Logger LOG = LoggerFactory.getLogger(Verdicts.class);

    private static final int OWN_FAILURES = 4;

    private Verdicts() {}

    static Verdict of(Turn turn) {
        return switch (turn) {
            case Turn.Done _ -> Verdict.DONE;
            case Turn.Ended _ -> Verdict.ENDED;
            case Turn.Due _ -> Verdict.DUE;
            case Turn.Wait wait -> Verdict.waitFor(Duration.between(Instant.now(), wait.until()));
            case Turn.Leased leased -> Verdict.reattachOn(leased.workerId());
            case Turn.Attempt attempt -> throw new IllegalStateException("The step " + attempt.step() + " was not run");
        };
    }

    /** @param note writes a failure to the ledger */
    static <T> T reporting(Supplier<T> work, Consumer<Failure> note) {
        try {
            return work.get();
        } catch (ApplicationFailure reported) {
            throw reported;
        } catch (RuntimeException failure) {
            SepiaException known = explain(failure);
            try {
                note.accept(Failure.of(known));
            } catch (RuntimeException unrecorded) {
                LOG.warn("Could not record the failure {}: {}", known.reason(), unrecorded.getMessage());
            }
            // Benign, because the ledger has the failure: Temporal need not log it with a stack trace as well.
            throw ApplicationFailure.newBuilder()
                    .setMessage(known.reason())
                    .setType(known.reason())
                    .setNonRetryable(known.code() != ErrorCode.UNAVAILABLE)
                    .setCategory(ApplicationErrorCategory.BENIGN)
                    .build();
        }
    }

    /**
     * As {@link #reporting}, for a step that should reach a person soon if it fails by itself. Temporal's further attempts
     * are for what is not the step's fault: a lost worker, or an outage of the ledger.
     */
    static Turn ofStep(Supplier<Turn> work, Consumer<Failure> note) {
        try {
            return reporting(work, note);
        } catch (ApplicationFailure failure) {
            if (Activity.getExecutionContext().getInfo().getAttempt() >= OWN_FAILURES
                    && !failure.getType().equals("database_unavailable")) {
                failure.setNonRetryable(true);
            }
            throw failure;
        }
    }

    /** For work that has no step to blame yet. */
    static <T> T reporting(Supplier<T> work) {
        return reporting(work, _ -> {});
    }

    private static SepiaException explain(RuntimeException failure) {
        if (failure instanceof SepiaException known) {
            return known;
        }
        return DatabaseFailures.explain(failure).orElseGet(() -> {
            LOG.error("A step failed unexpectedly", failure);
            return ErrorCode.UNAVAILABLE.exception(
                    "internal_error", "The worker failed unexpectedly. Its log has the cause.");
        });
    }
}
