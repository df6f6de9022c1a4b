package dev.sepia.worker;

import dev.sepia.core.notice.Notices;
import dev.sepia.core.notice.WebhookSettings;
import dev.sepia.workflows.TemporalConnection;
import dev.sepia.workflows.notice.NoticeClient;
import dev.sepia.workflows.notice.NoticeSteps;
import dev.sepia.workflows.notice.NoticeWorkflowImpl;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerFactoryOptions;
import io.temporal.worker.WorkerOptions;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Gives each of the ledger's notices a workflow, and runs those workflows. Without a webhook it stays idle. */
@Component
class NoticeWorker implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(NoticeWorker.class);
    private static final int DELIVERIES_AT_ONCE = 8;

    private final TemporalWait wait;
    private final Notices notices;
    private final NoticeSteps steps;
    private final NoticeClient client;
    private final WorkerFactory factory;
    private final boolean wanted;

    NoticeWorker(
            TemporalConnection temporal,
            TemporalWait wait,
            Notices notices,
            NoticeSteps steps,
            WebhookSettings webhook) {
        this.wait = wait;
        this.notices = notices;
        this.steps = steps;
        this.client = new NoticeClient(temporal.client());
        this.factory = WorkerFactory.newInstance(
                temporal.client(),
                WorkerFactoryOptions.newBuilder()
                        .setUsingVirtualWorkflowThreads(true)
                        .build());
        this.wanted = webhook.endpoint().isPresent();
    }

    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void dispatch() {
        try {
            if (isRunning()) {
                notices.dispatchDue(id -> client.dispatch(id.value()));
            }
        } catch (RuntimeException outage) {
            LOG.warn("Cannot dispatch notices now: {}", outage.getMessage());
        }
    }

    @Override
    public boolean isAutoStartup() {
        return wanted;
    }

    @Override
    public void start() {
        Worker worker = factory.newWorker(
                NoticeClient.QUEUE,
                WorkerOptions.newBuilder()
                        .setUsingVirtualThreads(true)
                        .setMaxConcurrentActivityExecutionSize(DELIVERIES_AT_ONCE)
                        .build());
        worker.registerWorkflowImplementationTypes(NoticeWorkflowImpl.class);
        worker.registerActivitiesImplementations(steps);
        wait.then(factory::start);
    }

    @Override
    public void stop() {
        factory.shutdown();
    }

    @Override
    public boolean isRunning() {
        return factory.isStarted() && !factory.isShutdown();
    }
}
