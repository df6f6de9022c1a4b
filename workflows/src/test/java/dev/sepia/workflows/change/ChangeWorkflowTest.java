package dev.sepia.workflows.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sepia.workflows.TemporalConnection;
import io.temporal.activity.Activity;
import io.temporal.activity.DynamicActivity;
import io.temporal.api.enums.v1.IndexedValueType;
import io.temporal.api.history.v1.HistoryEvent;
import io.temporal.client.WorkflowStub;
import io.temporal.common.converter.EncodedValues;
import io.temporal.failure.ApplicationFailure;
import io.temporal.testing.TestWorkflowEnvironment;
import io.temporal.worker.Worker;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each outcome of a change, against a scripted ledger and a clock that skips the waits. */
class ChangeWorkflowTest {
    private static final String PLAN = "run_1";
    private static final String WORKER = "worker_1";
    private static final Verdict FOR_A_WEEK = Verdict.waitFor(Duration.ofDays(7));

    private final TestWorkflowEnvironment temporal = TestWorkflowEnvironment.newInstance();
    private final ScriptedLedger ledger = new ScriptedLedger();

    @BeforeEach
    void startWorkers() {
        Stream.of(ChangeClient.WORKSPACE, ChangeClient.CAPSULE, ChangeClient.PHASE)
                .forEach(key ->
                        temporal.registerSearchAttribute(key.getName(), IndexedValueType.INDEXED_VALUE_TYPE_KEYWORD));
        Worker shared = temporal.newWorker(TemporalConnection.SHARED_QUEUE);
        shared.registerWorkflowImplementationTypes(ChangeWorkflowImpl.class);
        shared.registerActivitiesImplementations(ledger);
        temporal.newWorker(TemporalConnection.ownQueue(WORKER)).registerActivitiesImplementations(ledger);
        temporal.start();
    }

    @AfterEach
    void stop() {
        temporal.close();
    }

    @Test
    void anApprovedPlanIsAppliedAndPublished() {
        ledger.answers("Review", FOR_A_WEEK, Verdict.DONE);
        ledger.answers("ClaimResources", Verdict.DUE);

        start();
        wakeOnceItWaitsIn("review");

        assertThat(callsToTheEnd())
                .containsExactly(
                        "Snapshot",
                        "Plan",
                        "Review",
                        "Review",
                        "Apply",
                        "RecordOutputs",
                        "MaterializeBlueprints",
                        "ResolveRevision",
                        "ClaimResources",
                        "ProveOwnership",
                        "ExchangeToken",
                        "ReadyBindings",
                        "Close");
        assertThat(elapsed()).isLessThan(Duration.ofDays(1));
    }

    @Test
    void aRejectedPlanIsNeverApplied() {
        ledger.answers("Review", FOR_A_WEEK, Verdict.ENDED);

        start();
        wakeOnceItWaitsIn("review");

        assertThat(callsToTheEnd()).containsExactly("Snapshot", "Plan", "Review", "Review", "Close");
        assertThat(elapsed()).isLessThan(Duration.ofDays(1));
    }

    @Test
    void aPlanThatNobodyReviewsExpires() {
        ledger.answers("Review", FOR_A_WEEK, Verdict.ENDED);

        start();

        assertThat(callsToTheEnd()).containsExactly("Snapshot", "Plan", "Review", "Review", "Close");
        assertThat(elapsed()).isGreaterThanOrEqualTo(Duration.ofDays(7));
    }

    @Test
    void aDriftCheckEndsWithItsPlan() {
        ledger.answers("Plan", Verdict.ENDED);

        start();

        assertThat(callsToTheEnd()).containsExactly("Snapshot", "Plan", "Close");
    }

    @Test
    void aDestroyOrACancelEndsWithTheApply() {
        ledger.answers("Apply", Verdict.ENDED);

        start();

        assertThat(callsToTheEnd()).endsWith("Review", "Apply", "Close");
    }

    @Test
    void aPassingFaultIsRetriedWithoutAPerson() {
        ledger.answers("Snapshot", passing(), passing(), Verdict.DONE);

        start();

        assertThat(callsToTheEnd())
                .startsWith("Snapshot", "Snapshot", "Snapshot", "Plan")
                .doesNotContain("Park");
    }

    @Test
    void aStepThatKeepsFailingParksAndIsGivenUpAfterAWeek() {
        ledger.answers("Plan", Collections.nCopies(10, passing()).toArray());
        ledger.answers("Plan", Verdict.ENDED);
        ledger.answers("Park", FOR_A_WEEK);

        start();

        assertThat(callsToTheEnd()).hasSize(14).endsWith("Plan", "Park", "Plan", "Close");
        assertThat(elapsed()).isGreaterThanOrEqualTo(Duration.ofDays(7));
    }

    @Test
    void aRetryRunsTheParkedStepAlone() {
        ledger.answers("RecordOutputs", ApplicationFailure.newNonRetryableFailure("refused", "refused"));
        ledger.answers("Park", FOR_A_WEEK);

        start();
        wakeOnceItWaitsIn("parked");

        assertThat(callsToTheEnd())
                .containsOnlyOnce("Apply", "ReadyBindings")
                .containsSequence("RecordOutputs", "Park", "RecordOutputs", "MaterializeBlueprints");
    }

    @Test
    void aRestartedWorkerFollowsItsApplyToTheEnd() {
        ledger.answers("Apply", Verdict.reattachOn(WORKER));

        start();

        assertThat(callsToTheEnd()).containsOnlyOnce("Apply").containsSequence("Apply", "Reattach", "RecordOutputs");
    }

    @Test
    void aLostWorkerIsWaitedForUntilTheLedgerGivesItUp() {
        var silence = ApplicationFailure.newNonRetryableFailure("timeout", "timeout");
        ledger.answers("Apply", Verdict.reattachOn(WORKER), Verdict.ENDED);
        ledger.answers("Reattach", silence, silence);
        ledger.answers("Park", Verdict.reattachOn(WORKER), FOR_A_WEEK);

        start();

        assertThat(callsToTheEnd()).endsWith("Apply", "Reattach", "Park", "Reattach", "Park", "Apply", "Close");
    }

    @Test
    void workThatArrivesAsTheChangeClosesIsNotLost() {
        ledger.answers("Snapshot", Verdict.ENDED);
        ledger.answers("Close", false);

        start();

        assertThat(callsToTheEnd())
                .startsWith("Snapshot", "Close", "Snapshot", "Plan")
                .endsWith("ReadyBindings", "Close");
    }

    private void start() {
        new ChangeClient(temporal.getWorkflowClient()).dispatch(PLAN, "workspace_1", "capsule_1", false);
    }

    private void wakeOnceItWaitsIn(String phase) {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> temporal.getWorkflowClient()
                        .fetchHistory(PLAN)
                        .getLastEvent()
                        .hasTimerStartedEventAttributes());
        assertThat(workflow().describe().getTypedSearchAttributes().get(ChangeClient.PHASE))
                .isEqualTo(phase);
        workflow().signal("wake");
    }

    private List<String> callsToTheEnd() {
        workflow().getResult(Void.class);
        return ledger.calls;
    }

    /** By the history, because the clock may skip on once the workflow has ended. */
    private Duration elapsed() {
        List<HistoryEvent> events =
                temporal.getWorkflowClient().fetchHistory(PLAN).getEvents();
        return Duration.ofSeconds(events.getLast().getEventTime().getSeconds()
                - events.getFirst().getEventTime().getSeconds());
    }

    private WorkflowStub workflow() {
        return temporal.getWorkflowClient().newUntypedWorkflowStub(PLAN);
    }

    private static ApplicationFailure passing() {
        return ApplicationFailure.newFailure("unavailable", "unavailable");
    }

    /** Gives each activity its scripted answers in turn, and after those, success. */
    private static final class ScriptedLedger implements DynamicActivity {
        final List<String> calls = new CopyOnWriteArrayList<>();
        private final Map<String, Queue<Object>> script = new ConcurrentHashMap<>();

        void answers(String activity, Object... answers) {
            Collections.addAll(queueOf(activity), answers);
        }

        @Override
        public Object execute(EncodedValues arguments) {
            String activity = Activity.getExecutionContext().getInfo().getActivityType();
            calls.add(activity);
            return switch (queueOf(activity).poll()) {
                case null -> activity.equals("Close") ? true : Verdict.DONE;
                case ApplicationFailure failure -> throw failure;
                case Object answer -> answer;
            };
        }

        private Queue<Object> queueOf(String activity) {
            return script.computeIfAbsent(activity, _ -> new ConcurrentLinkedQueue<>());
        }
    }
}
