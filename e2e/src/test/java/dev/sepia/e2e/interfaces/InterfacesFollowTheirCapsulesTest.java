package dev.sepia.e2e.interfaces;

import static dev.sepia.e2e.interfaces.TestWorkspace.server;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Role;
import dev.sepia.core.binding.Binding;
import dev.sepia.core.binding.Subject;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.capsule.Staleness;
import dev.sepia.core.declaration.Input;
import dev.sepia.core.declaration.InterfaceSpec;
import dev.sepia.core.interfaces.Condition;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.InterfaceStatus;
import dev.sepia.core.run.Run;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class InterfacesFollowTheirCapsulesTest {
    private static final String FIRST = "https://first.example.test/mcp";
    private static final String SECOND = "https://second.example.test/mcp";

    private final TestWorkspace workspace = new TestWorkspace();
    private final TestCapsule capsule = new TestCapsule(workspace);
    private final InterfaceId fed =
            workspace.declare("fed", server(capsule.id, "2025-11-25", "Fed")).id();

    @BeforeEach
    void applyOnce() {
        workspace.grant(fed, Subject.of(workspace.owner.principalId()));
        assertThat(state()).isEqualTo("NotReady CapsuleNotReady");
        capsule.apply(FIRST);
    }

    @Test
    void aNewRevisionIsUnusableUntilItsBindingIsReady() {
        capsule.recordState(Map.of("url", SECOND));
        capsule.recordOutputs();
        assertThat(usable()).containsExactly(FIRST);

        capsule.resolve();
        assertThat(usable()).isEmpty();

        capsule.readyBindings();
        assertThat(usable()).containsExactly(SECOND);
    }

    @Test
    void theSameValueKeepsItsRevisionAndGetsTheNewProvenance() {
        long revision = workspace.read(fed).revision();
        List<Binding> bindings = workspace.bindings(fed);

        capsule.apply(FIRST);

        assertThat(workspace.read(fed).revision()).isEqualTo(revision);
        assertThat(workspace.read(fed).status().provenance().get("endpoint").runId())
                .isEqualTo(capsule.lastRun());
        assertThat(workspace.bindings(fed)).isEqualTo(bindings);
    }

    @Test
    void stepsThatRunAgainChangeNothing() {
        Interface before = workspace.read(fed);

        capsule.recordOutputs();
        capsule.resolve();
        capsule.readyBindings();

        assertThat(workspace.read(fed)).isEqualTo(before);
    }

    @Test
    void afterAFailedApplyTheOldValuesNeverComeBack() {
        capsule.endAs(CapsuleStatus.ERROR);
        assertThat(state()).isEqualTo("Unknown RunFailed");

        capsule.recordState(Map.of("url", SECOND));
        assertThat(usable()).isEmpty();

        capsule.apply(SECOND);
        assertThat(usable()).containsExactly(SECOND);
    }

    @Test
    void anApplyWhoseOutputsWereNotRecordedWithdrawsTheOldValues() {
        capsule.recordState(Map.of("url", SECOND));
        capsule.resolve();

        assertThat(state()).isEqualTo("NotReady OutputUnavailable");
    }

    @Test
    void anAbandonedDestroyIsUndoneAndAFinishedOneIsNot() {
        capsule.beginDestroy();
        assertThat(state()).isEqualTo("Unknown OwnerTerminating");
        assertThat(usable()).isEmpty();

        capsule.endAs(CapsuleStatus.ACTIVE);
        assertThat(usable()).containsExactly(FIRST);

        capsule.beginDestroy();
        capsule.endAs(CapsuleStatus.DESTROYED);
        assertThat(state()).isEqualTo("NotReady CapsuleRetired");
    }

    @Test
    void plansAndDriftAreNotedWithoutANewRevision() {
        String entityTag = workspace.read(fed).entityTag();
        Run plan = capsule.queuePlan();
        capsule.change(deployment -> deployment.withStaleness(Staleness.Cause.DRIFT, "One resource changed."));
        assertThat(conditions()).containsExactly("Ready", "ObservationPending", "Drifted");

        capsule.cancel(plan);
        capsule.change(deployment -> deployment.withStaleness(Staleness.Cause.DRIFT, null));
        assertThat(conditions()).containsExactly("Ready");
        assertThat(workspace.read(fed).entityTag()).isEqualTo(entityTag);
    }

    @Test
    void anotherWorkspacesCapsuleFeedsNothing() {
        var other = new TestWorkspace();
        Interface borrowed = other.declare("borrowed", server(capsule.id, "2025-11-25", "Borrowed"));

        capsule.apply(SECOND);

        assertThat(other.read(borrowed.id()).status().problem()).contains("There is no Capsule");
    }

    @Test
    void theCapsulesOwnSecretIsRefusedInADocument() {
        capsule.recordState(Map.of("hidden", "plum-orchard"));

        assertThatThrownBy(() -> workspace.edit(fed, server(capsule.id, "2025-11-25", "Use plum-orchard")))
                .hasMessageContaining("spec.document.title holds one of the Capsule's secret values")
                .hasMessageNotContaining("plum");
    }

    @Test
    void twoCapsulesThatFeedOneInterfaceCanApplyWhileItIsEdited() {
        var other = new TestCapsule(workspace);
        InterfaceSpec one = server(capsule.id, "2025-11-25", "Both");
        var inputs = new HashMap<>(one.inputs());
        inputs.put("other", new Input.CapsuleOutput(other.id, "url", null));
        workspace.edit(fed, new InterfaceSpec(one.type(), one.version(), one.document(), null, inputs, one.access()));

        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int round = 0; round < 10; round++) {
                String url = FIRST + round;
                Caller newcomer = workspace.member(Role.VIEWER);
                CompletableFuture.allOf(
                                CompletableFuture.runAsync(() -> capsule.apply(url), threads),
                                CompletableFuture.runAsync(() -> other.apply(url), threads),
                                CompletableFuture.runAsync(
                                        () -> workspace.grant(fed, Subject.of(newcomer.principalId())), threads))
                        .join();

                assertThat(workspace
                                .usableBy(newcomer)
                                .getFirst()
                                .resolvedInputs()
                                .values())
                        .extracting(JsonNode::asString)
                        .containsExactly(url, url);
            }
        }
    }

    private List<String> usable() {
        return workspace.endpointsOf(workspace.owner);
    }

    private String state() {
        InterfaceStatus status = workspace.read(fed).status();
        return status.phase().wireName() + " "
                + status.conditions().find("Ready").orElseThrow().reason();
    }

    private List<String> conditions() {
        return workspace.read(fed).status().conditions().all().stream()
                .map(Condition::type)
                .toList();
    }
}
