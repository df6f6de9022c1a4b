package dev.sepia.cli.server.monitoring;

import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunChanged;
import dev.sepia.core.run.RunStatus;
import dev.sepia.core.run.RunType;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/** Logs and counts each change of a Run's status, once it is committed. The line joins a request's id to the Run's. */
@Component
class RunEvents {
    private static final Logger LOG = LoggerFactory.getLogger(RunEvents.class);

    private final MeterRegistry meters;

    RunEvents(MeterRegistry meters) {
        this.meters = meters;
        // Prometheus sees no increase in a series that appears with its first failure.
        for (RunType type : RunType.values()) {
            for (RunStatus status : RunStatus.values()) {
                var _ = counter(type, status);
            }
        }
    }

    @TransactionalEventListener
    void record(RunChanged change) {
        Run run = change.run();
        counter(run.type(), run.status()).increment();
        var line = LOG.atInfo()
                .addKeyValue("runId", run.id().value())
                .addKeyValue("capsuleId", run.capsuleId().value())
                .addKeyValue("workspaceId", run.workspaceId().value());
        if (run.failure() != null) {
            line = line.addKeyValue("errorCode", run.failure().code());
        }
        line.log(
                "The {} {} is {}",
                run.type().wireName(),
                run.id().value(),
                run.status().wireName());
    }

    private Counter counter(RunType type, RunStatus status) {
        return Counter.builder("sepia.runs.transitions")
                .description("Runs that this process moved into the status")
                .tags("type", type.wireName(), "status", status.wireName())
                .register(meters);
    }
}
