package dev.sepia.activities.step;

import dev.sepia.activities.sandbox.RunDirectories;
import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.core.apply.Leases;
import dev.sepia.core.run.RunId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Deals with the Run directories that an earlier life of this worker left behind. */
@Component
public class Leftovers {
    private static final Logger LOG = LoggerFactory.getLogger(Leftovers.class);

    private final RunDirectories directories;
    private final DirectoryLocks locks;
    private final ApplyFollower follower;
    private final Leases leases;
    private final Map<String, Thread> inHand = new ConcurrentHashMap<>();

    Leftovers(RunDirectories directories, DirectoryLocks locks, ApplyFollower follower, Leases leases) {
        this.directories = directories;
        this.locks = locks;
        this.follower = follower;
        this.leases = leases;
    }

    /** Needs no Temporal: state reaches the ledger even if the workflow has long stopped asking for it. */
    public void collect() {
        for (RunDirectory directory : directories.list()) {
            inHand.computeIfAbsent(directory.name(), name -> Thread.startVirtualThread(() -> collect(new RunId(name))));
        }
    }

    /** One for each directory. An apply that is taken up here is no activity, so Temporal neither counts nor drains it. */
    public List<Thread> collectors() {
        return List.copyOf(inHand.values());
    }

    private void collect(RunId plan) {
        try {
            // Waits, where the directory belongs to an attempt that is running now, and then finds it gone.
            locks.holding(plan, () -> {
                directories.find(plan.value()).ifPresent(directory -> settle(plan, directory));
                return plan;
            });
        } catch (RuntimeException failure) {
            LOG.warn("Keeping the directory of {}: {}", plan, failure.getMessage());
        } finally {
            inHand.remove(plan.value());
        }
    }

    private void settle(RunId plan, RunDirectory directory) {
        follower.reattach(plan);
        if (!directory.process(RunDirectory.APPLY).mayHaveStarted() || leases.wasDelivered(plan)) {
            directories.delete(directory);
        } else {
            LOG.warn("Keeping the directory of {}: it may hold state, and the ledger has no lease for it here", plan);
        }
    }
}
