package dev.sepia.worker;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sepia.activities.step.Leftovers;
import dev.sepia.activities.step.WorkerIdentity;
import dev.sepia.workflows.TemporalConnection;
import dev.sepia.workflows.change.ChangeWorkflowImpl;
import dev.sepia.workflows.change.LedgerSteps;
import dev.sepia.workflows.change.ProcessSteps;
import dev.sepia.workflows.change.Reattachment;
import dev.sepia.workflows.inspection.InspectionSteps;
import dev.sepia.workflows.inspection.InspectionWorkflowImpl;
import dev.sepia.workflows.ownership.OwnershipSteps;
import dev.sepia.workflows.ownership.OwnershipWorkflowImpl;
import dev.sepia.workflows.sweep.SweepSteps;
import dev.sepia.workflows.sweep.SweepWorkflowImpl;
import dev.sepia.workflows.sync.SyncSteps;
import dev.sepia.workflows.sync.SyncWorkflowImpl;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerFactoryOptions;
import io.temporal.worker.WorkerOptions;
import io.temporal.worker.tuning.ActivitySlotInfo;
import io.temporal.worker.tuning.CompositeTuner;
import io.temporal.worker.tuning.FixedSizeSlotSupplier;
import io.temporal.worker.tuning.SlotSupplier;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Polls the shared task queue and this worker's own, and drains on shutdown. */
@Component
class TemporalWorkers implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(TemporalWorkers.class);
    private static final int CACHED_WORKFLOWS = 200;
    /** For the tasks that start no process. It is Temporal's default. */
    private static final int OTHER_SLOTS = 200;

    private final WorkerFactory factory;
    private final WorkerSettings settings;
    private final Namespace namespace;
    private final TemporalWait wait;
    private final Leftovers leftovers;
    private final SlotSupplier<ActivitySlotInfo> processSlots;
    private volatile boolean started;

    TemporalWorkers(
            TemporalConnection temporal,
            WorkerSettings settings,
            WorkerIdentity identity,
            Namespace namespace,
            TemporalWait wait,
            Leftovers leftovers,
            ProcessSteps processSteps,
            LedgerSteps ledgerSteps,
            SweepSteps sweepSteps,
            OwnershipSteps ownershipSteps,
            InspectionSteps inspectionSteps,
            SyncSteps syncSteps,
            Reattachment reattachment) {
        this.settings = settings;
        this.namespace = namespace;
        this.wait = wait;
        this.leftovers = leftovers;
        processSlots = new FixedSizeSlotSupplier<>(settings.processes());
        factory = WorkerFactory.newInstance(
                temporal.client(),
                WorkerFactoryOptions.newBuilder()
                        .setUsingVirtualWorkflowThreads(true)
                        .setWorkflowCacheSize(CACHED_WORKFLOWS)
                        .setWorkerInterceptors(new RunIdsInLogs())
                        .build());

        Worker shared = factory.newWorker(
                TemporalConnection.SHARED_QUEUE,
                options()
                        .setWorkerTuner(new CompositeTuner(
                                new FixedSizeSlotSupplier<>(OTHER_SLOTS),
                                processSlots,
                                new FixedSizeSlotSupplier<>(OTHER_SLOTS),
                                new FixedSizeSlotSupplier<>(OTHER_SLOTS)))
                        .build());
        shared.registerWorkflowImplementationTypes(
                ChangeWorkflowImpl.class,
                SweepWorkflowImpl.class,
                OwnershipWorkflowImpl.class,
                InspectionWorkflowImpl.class,
                SyncWorkflowImpl.class);
        shared.registerActivitiesImplementations(
                processSteps, ledgerSteps, sweepSteps, ownershipSteps, inspectionSteps, syncSteps);

        factory.newWorker(TemporalConnection.ownQueue(identity.id()), options().build())
                .registerActivitiesImplementations(reattachment);
    }

    @Override
    public void start() {
        leftovers.collect();
        leftovers.collectors().forEach(this::occupySlot);
        wait.then(() -> {
            namespace.prepare();
            factory.start();
        });
        started = true;
    }

    @Override
    public void stop() {
        LOG.info(
                "Taking no more work, and waiting up to {} s for what is running",
                settings.drainTimeout().toSeconds());
        Instant deadline = Instant.now().plus(settings.drainTimeout());
        factory.shutdown();
        factory.awaitTermination(settings.drainTimeout().toMillis(), TimeUnit.MILLISECONDS);
        leftovers
                .collectors()
                .forEach(collector ->
                        Uninterruptibles.joinUninterruptibly(collector, Duration.between(Instant.now(), deadline)));
    }

    @Override
    public boolean isRunning() {
        return started && !factory.isShutdown();
    }

    /** An OpenTofu that outlived the last JVM still counts towards the worker's size. This supplier needs no context. */
    private void occupySlot(Thread collector) {
        if (processSlots.tryReserveSlot(null).isPresent()) {
            Thread.startVirtualThread(() -> {
                Uninterruptibles.joinUninterruptibly(collector);
                processSlots.releaseSlot(null);
            });
        }
    }

    private static WorkerOptions.Builder options() {
        return WorkerOptions.newBuilder()
                .setUsingVirtualThreads(true)
                // Or Temporal would take a draining worker for dead, and start its plans again elsewhere.
                .setAllowActivityHeartbeatDuringShutdown(true)
                .setMaxHeartbeatThrottleInterval(Duration.ofSeconds(2));
    }
}
