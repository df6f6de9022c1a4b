package dev.sepia.core.dependency;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleChanged;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunChanged;
import dev.sepia.core.run.RunStatus;
import dev.sepia.core.run.RunType;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Keeps a producer from being destroyed while it has consumers, and frees a destroyed consumer's producers. */
@Component
class ProducersInUse {
    private static final int EXAMPLES = 10;

    private final DependencyRepository dependencies;

    ProducersInUse(DependencyRepository dependencies) {
        this.dependencies = dependencies;
    }

    /** Spares a reviewer a plan that could not be applied. */
    @EventListener
    void refuseDestroyPlan(RunChanged change) {
        Run run = change.run();
        if (run.type() == RunType.DESTROY_PLAN && run.status() == RunStatus.QUEUED) {
            requireUnused(run.capsuleId());
        }
    }

    @EventListener
    void follow(CapsuleChanged change) {
        Capsule capsule = change.after();
        boolean destroyed = capsule.status() == CapsuleStatus.DESTROYED;
        // Only as a destroy begins: at its end a refusal would lose the state that it left.
        if (!change.before().deployment().destroying()
                && (destroyed || capsule.deployment().destroying())) {
            dependencies.lockGraph(capsule.workspaceId());
            requireUnused(capsule.id());
        }
        if (destroyed) {
            dependencies.removeOfConsumer(capsule.id());
        }
    }

    private void requireUnused(CapsuleId producer) {
        List<String> names = dependencies.consumerNames(producer, EXAMPLES + 1);
        if (!names.isEmpty()) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "producer_in_use",
                    "This Capsule's Outputs are read by %s%s. Destroy its consumers or remove their Dependencies first."
                            .formatted(
                                    names.stream().limit(EXAMPLES).collect(Collectors.joining(", ")),
                                    names.size() > EXAMPLES ? " and more" : ""));
        }
    }
}
