package dev.sepia.core.dependency;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.capsule.Staleness;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.Runs;
import java.util.List;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionOperations;

/** Marks a consumer stale for as long as its producers yield something else than it was applied with. */
@Service
public class Consumers {
    private final DependencyRepository dependencies;
    private final Capsules capsules;
    private final Runs runs;
    private final Supplies supplies;
    private final TransactionOperations transactions;

    Consumers(
            DependencyRepository dependencies,
            Capsules capsules,
            Runs runs,
            Supplies supplies,
            TransactionOperations transactions) {
        this.dependencies = dependencies;
        this.capsules = capsules;
        this.runs = runs;
        this.supplies = supplies;
        this.transactions = transactions;
    }

    /**
     * Reassesses an applied Capsule's consumers, and the Capsule itself, whose producers may have moved during its apply.
     * Each has a transaction of its own, so that no two Capsules are ever locked together. Safe to repeat.
     */
    @Transactional(propagation = Propagation.NEVER)
    public void reassessAfter(RunId plan) {
        for (String consumer : dependencies.consumersAround(runs.get(plan).capsuleId())) {
            transactions.executeWithoutResult(_ -> reassess(capsules.lock(new CapsuleId(consumer))));
        }
    }

    void reassess(Capsule locked) {
        if (locked.wasEverApplied()) {
            List<String> changed = supplies.changed(
                    locked, supplies.of(locked).stream().map(Supply::reading).toList());
            capsules.markStale(
                    locked,
                    Staleness.Cause.DEPENDENCY,
                    changed.isEmpty()
                            ? null
                            : "It was not applied with the current Outputs of " + String.join(", ", changed) + ".");
        }
    }
}
