package dev.sepia.core.apply;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.binding.Bindings;
import dev.sepia.core.blueprint.Blueprints;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.change.StepGate;
import dev.sepia.core.change.StepGate.Position;
import dev.sepia.core.change.Turn;
import dev.sepia.core.dependency.Consumers;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installconfig.CapsuleConfiguration;
import dev.sepia.core.installconfig.InstallConfigs;
import dev.sepia.core.installconfig.InstallSettings;
import dev.sepia.core.interfaces.Resolutions;
import dev.sepia.core.manifest.SignIns;
import dev.sepia.core.output.Outputs;
import dev.sepia.core.run.Failure;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.StepName;
import dev.sepia.core.secret.SecretMask;
import dev.sepia.core.state.StateFile;
import dev.sepia.core.state.StateVersion;
import dev.sepia.core.state.StateVersions;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/**
 * The steps after an apply, which take its state to ready bindings. They read the Capsule's settings as they are now, so
 * that a retry sees a mapping that an admin has corrected.
 */
@Service
public class Publishing {
    private final StepGate gate;
    private final StateVersions states;
    private final InstallConfigs configs;
    private final Outputs outputs;
    private final Blueprints blueprints;
    private final SignIns signIns;
    private final Resolutions resolution;
    private final Bindings bindings;
    private final Consumers consumers;

    Publishing(
            StepGate gate,
            StateVersions states,
            InstallConfigs configs,
            Outputs outputs,
            Blueprints blueprints,
            SignIns signIns,
            Resolutions resolution,
            Bindings bindings,
            Consumers consumers) {
        this.gate = gate;
        this.states = states;
        this.configs = configs;
        this.outputs = outputs;
        this.blueprints = blueprints;
        this.signIns = signIns;
        this.resolution = resolution;
        this.bindings = bindings;
        this.consumers = consumers;
    }

    public Turn recordOutputs(RunId plan) {
        Turn turn = gate.perform(plan, StepName.RECORD_OUTPUTS, position -> {
            StateVersion version = requireOwnState(position);
            CapsuleConfiguration configuration = configs.configuration(position.capsule());
            outputs.record(
                    position.capsule(),
                    version,
                    position.run().id(),
                    StateFile.read(states.content(version.id())),
                    configuration.settings().outputAllowlist(),
                    SecretMask.of(configuration.variables().secrets().inputs()));
        });
        consumers.reassessAfter(plan);
        return turn;
    }

    public Turn materializeBlueprints(RunId plan) {
        return gate.perform(plan, StepName.MATERIALIZE_BLUEPRINTS, position -> {
            requireOwnState(position);
            Capsule capsule = position.capsule();
            InstallSettings settings = configs.of(capsule).settings();
            blueprints.materialize(
                    capsule, settings.interfaceBlueprints(), position.run().id());
            signIns.follow(capsule, settings, position.run().id());
        });
    }

    public Turn resolveRevision(RunId plan) {
        return gate.perform(plan, StepName.RESOLVE_REVISION, position -> {
            requireOwnState(position);
            resolution.resolve(position.capsule());
        });
    }

    public Turn readyBindings(RunId plan) {
        return gate.perform(plan, StepName.READY_BINDINGS, position -> {
            requireOwnState(position);
            bindings.readyBindings(position.capsule());
        });
    }

    /** While a step is parked, no Interface may go on serving the values of the state before. */
    @Transactional
    public Turn park(RunId plan, StepName step, Failure unexplained) {
        Position position = gate.lock(plan);
        if (step.compareTo(StepName.RESOLVE_REVISION) < 0
                && gate.answer(position, step).isEmpty()) {
            resolution.resolve(position.capsule());
            bindings.readyBindings(position.capsule());
        }
        return gate.park(position, step, unexplained);
    }

    @CanIgnoreReturnValue
    StateVersion requireOwnState(Position position) {
        StateVersion current =
                states.get(requireNonNull(position.capsule().deployment().stateVersionId()));
        if (!position.run().id().equals(current.createdByRunId())) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "state_superseded",
                    "The Capsule has moved on to the StateVersion " + current.id()
                            + ", so this Run's Outputs are out of date.");
        }
        return current;
    }
}
