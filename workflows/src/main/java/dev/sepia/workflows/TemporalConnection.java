package dev.sepia.workflows;

import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A client of one Temporal namespace. It connects on first use, so a process starts while Temporal is down. */
public final class TemporalConnection implements AutoCloseable {
    /** The task queue that every worker polls. */
    public static final String SHARED_QUEUE = "sepia";

    private final WorkflowClient client;

    public TemporalConnection(String address, String namespace, boolean tls, @Nullable String apiKey) {
        var options =
                WorkflowServiceStubsOptions.newBuilder().setTarget(address).setEnableHttps(tls);
        if (apiKey != null) {
            options.addApiKey(() -> apiKey);
        }
        client = WorkflowClient.newInstance(
                WorkflowServiceStubs.newServiceStubs(options.build()),
                WorkflowClientOptions.newBuilder().setNamespace(namespace).build());
    }

    /** The task queue that one worker alone polls, for the applies whose directories it has. */
    public static String ownQueue(String workerId) {
        return "sepia-worker-" + workerId;
    }

    public WorkflowClient client() {
        return client;
    }

    /** Throws gRPC's exception if Temporal does not answer in time, or does not have the namespace. */
    public void requireNamespace(Duration patience) {
        var _ = client.getWorkflowServiceStubs()
                .blockingStub()
                .withDeadlineAfter(patience.toMillis(), TimeUnit.MILLISECONDS)
                .describeNamespace(DescribeNamespaceRequest.newBuilder()
                        .setNamespace(client.getOptions().getNamespace())
                        .build());
    }

    @Override
    public void close() {
        client.getWorkflowServiceStubs().shutdownNow();
    }
}
