package dev.sepia.core.apply;

import dev.sepia.core.run.RunId;
import java.time.Duration;
import java.time.Instant;
import org.springframework.data.annotation.Id;

/**
 * One worker's right to write the state of one apply.
 *
 * @param id the apply Run's id
 * @param logOffset how much of OpenTofu's output is in the ledger, so that a restarted worker goes on from there
 * @param stopAt when the time limit is reached, or was brought forward by a cancel
 */
public record Lease(
        @Id RunId id, String workerId, Status status, Stop stop, long logOffset, Instant stopAt, Instant renewedAt) {
    public enum Status {
        HELD,
        /** The worker fell silent. OpenTofu may still be running, so the Capsule stays blocked. */
        LOST,
        /** An admin gave the worker up. State that still arrives is set aside. */
        RESOLVED,
        /** The worker has delivered its state. */
        RELEASED
    }

    public enum Stop {
        NONE,
        POLITE,
        FORCED
    }

    /** What the worker should do to OpenTofu now: a polite stop turns into a forced one after the grace period. */
    public Stop stopDue(Duration grace) {
        Instant now = Instant.now();
        if (stop == Stop.FORCED || now.isAfter(stopAt.plus(grace))) {
            return Stop.FORCED;
        }
        return stop == Stop.POLITE || status == Status.RESOLVED || now.isAfter(stopAt) ? Stop.POLITE : Stop.NONE;
    }

    boolean isSilentFor(Duration timeout) {
        return renewedAt.plus(timeout).isBefore(Instant.now());
    }

    /** Workers notice a lost worker, so with none left its lease is still held. */
    boolean canResolve(Duration timeout) {
        return status == Status.LOST || (status == Status.HELD && isSilentFor(timeout));
    }

    Lease become(Status next) {
        return new Lease(id, workerId, next, stop, logOffset, stopAt, renewedAt);
    }

    Lease renew(long offset) {
        Status next = status == Status.LOST ? Status.HELD : status;
        return new Lease(id, workerId, next, stop, offset, stopAt, Instant.now());
    }

    Lease askToStop(boolean force) {
        Stop next = force || stop == Stop.FORCED ? Stop.FORCED : Stop.POLITE;
        return new Lease(id, workerId, status, next, logOffset, stop == Stop.NONE ? Instant.now() : stopAt, renewedAt);
    }
}
