package dev.sepia.worker;

import dev.sepia.activities.sweep.Sweep;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.workflows.TemporalConnection;
import dev.sepia.workflows.change.ChangeClient;
import dev.sepia.workflows.sweep.SweepSchedules;
import io.grpc.StatusRuntimeException;
import io.temporal.api.enums.v1.IndexedValueType;
import io.temporal.api.operatorservice.v1.AddSearchAttributesRequest;
import io.temporal.api.operatorservice.v1.OperatorServiceGrpc;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Puts into Temporal's namespace what Sepia needs there: its search attributes, and one Schedule for each sweep. */
@Component
class Namespace {
    private static final Logger LOG = LoggerFactory.getLogger(Namespace.class);

    private final TemporalConnection temporal;
    private final List<Sweep> sweeps;
    private final SweepSchedules schedules;

    Namespace(TemporalConnection temporal, List<Sweep> sweeps) {
        this.temporal = temporal;
        this.sweeps = sweeps;
        this.schedules = new SweepSchedules(temporal.client());
    }

    void prepare() {
        addSearchAttributes();
        sweeps.forEach(sweep -> schedules.upsert(sweep.kind(), sweep.interval()));
    }

    /** A missing Schedule is the sign of a Temporal that has lost its data. */
    boolean isPrepared() {
        return schedules.exists(sweeps.getFirst().kind());
    }

    private void addSearchAttributes() {
        var request = AddSearchAttributesRequest.newBuilder()
                .setNamespace(temporal.client().getOptions().getNamespace());
        Stream.of(ChangeClient.WORKSPACE, ChangeClient.CAPSULE, ChangeClient.PHASE)
                .forEach(
                        key -> request.putSearchAttributes(key.getName(), IndexedValueType.INDEXED_VALUE_TYPE_KEYWORD));
        try {
            var _ = OperatorServiceGrpc.newBlockingStub(temporal.client()
                            .getWorkflowServiceStubs()
                            .blockingStub()
                            .getChannel())
                    .withDeadlineAfter(10, TimeUnit.SECONDS)
                    .addSearchAttributes(request.build());
        } catch (StatusRuntimeException refused) {
            switch (refused.getStatus().getCode()) {
                case ALREADY_EXISTS -> {}
                case PERMISSION_DENIED, UNIMPLEMENTED ->
                    LOG.info(
                            "May not add search attributes here. The namespace needs these keywords: {}",
                            request.getSearchAttributesMap().keySet());
                default ->
                    throw ErrorCode.UNAVAILABLE
                            .exception("Cannot use Temporal ("
                                    + refused.getStatus().getCode()
                                    + "). Check SEPIA_TEMPORAL_ADDRESS and its namespace.")
                            .causedBy(refused);
            }
        }
    }
}
