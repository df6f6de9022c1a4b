package dev.sepia.core.interfaces;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleChanged;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.capsule.Deployment;
import dev.sepia.core.capsule.Staleness;
import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.diff.PlannedOutputs;
import dev.sepia.core.output.Output;
import dev.sepia.core.output.Outputs;
import dev.sepia.core.resource.Resource;
import dev.sepia.core.resource.Resources;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunChanged;
import dev.sepia.core.run.RunStatus;
import dev.sepia.core.storage.Identifier;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Keeps Interfaces in step with the Capsules and Resources that own and feed them. */
@Service
public class Resolutions {
    private final InterfaceStore store;
    private final InterfaceRepository interfaces;
    private final Capsules capsules;
    private final Outputs outputs;
    private final Resources resources;
    private final Declarations declarations;
    private final ApplicationEventPublisher events;

    Resolutions(
            InterfaceStore store,
            InterfaceRepository interfaces,
            Capsules capsules,
            Outputs outputs,
            Resources resources,
            Declarations declarations,
            ApplicationEventPublisher events) {
        this.store = store;
        this.interfaces = interfaces;
        this.capsules = capsules;
        this.outputs = outputs;
        this.resources = resources;
        this.declarations = declarations;
        this.events = events;
    }

    /**
     * The step "resolve revision", for a locked Capsule. An Interface that cannot be resolved is NotReady, which does
     * not fail the step. Nobody can use a new revision until its bindings are made Ready.
     */
    @Transactional(propagation = Propagation.MANDATORY)
    public void resolve(Capsule capsule) {
        Facts facts = factsOf(capsule.workspaceId());
        for (Interface current : store.lockOwnedOrFedBy(capsule.workspaceId(), capsule.id())) {
            store.save(current, resolved(current, facts, capsule.id()), Author.SEPIA);
        }
    }

    /**
     * Resolves as if an apply had left the Capsule like this, and stores nothing. An input whose value is known only
     * after the apply is taken to be sound, and is left out of the resolved values.
     *
     * @param output absent if the apply would record none
     */
    public UnaryOperator<Interface> forecast(Capsule after, @Nullable Output output, PlannedOutputs planned) {
        Facts facts = factsOf(after.workspaceId());
        facts.assume(after, output, planned);
        return current -> resolved(current, facts, after.id());
    }

    /** For a Resource that was just saved. The bindings follow at once. */
    @Transactional(propagation = Propagation.MANDATORY)
    public void settle(Resource resource) {
        settle(resource.workspaceId(), resource.id());
    }

    /** For a write by a person, under the Workspace's lock. */
    Interface resolved(Interface written) {
        return resolved(written, factsOf(written.workspaceId()), null);
    }

    @EventListener
    void follow(CapsuleChanged change) {
        Capsule capsule = change.after();
        Deployment before = change.before().deployment();
        Deployment after = capsule.deployment();
        // Becoming active needs nothing yet: the apply's own steps go on to record the Outputs and resolve.
        boolean deactivated = after.status() != before.status() && after.status() != CapsuleStatus.ACTIVE;
        if (deactivated || after.destroying() != before.destroying()) {
            settle(capsule.workspaceId(), capsule.id());
        } else if (!Objects.equals(driftOf(change.before()), driftOf(capsule))) {
            observe(capsule.workspaceId(), capsule.id());
        }
    }

    @EventListener
    void follow(RunChanged change) {
        Run run = change.run();
        // A running plan was noted when it was queued.
        if (!run.type().isApply() && run.status() != RunStatus.RUNNING) {
            observe(run.workspaceId(), run.capsuleId());
        }
    }

    private void settle(WorkspaceId workspace, Identifier backer) {
        Facts facts = factsOf(workspace);
        for (Interface current : store.lockOwnedOrFedBy(workspace, backer)) {
            events.publishEvent(
                    new InterfaceSettled(store.save(current, resolved(current, facts, null), Author.SEPIA)));
        }
    }

    private void observe(WorkspaceId workspace, CapsuleId capsule) {
        Facts facts = factsOf(workspace);
        for (Interface current : store.lockOwnedOrFedBy(workspace, capsule)) {
            store.save(current, observed(current, facts), Author.SEPIA);
        }
    }

    private Interface resolved(Interface current, Facts facts, @Nullable CapsuleId applied) {
        Verdict verdict = new Resolver(current, facts, declarations, applied).verdict();
        if (verdict.phase() == Phase.RETIRED) {
            return current.retire(null, verdict.reason(), requireNonNull(verdict.message()));
        }
        return observed(current.with(current.status().after(verdict, current.generation())), facts);
    }

    private static Interface observed(Interface current, Facts facts) {
        String planning = null;
        String drift = null;
        for (Capsule capsule : current.capsules().stream()
                .flatMap(id -> facts.capsule(id).stream())
                .toList()) {
            if (facts.isBeingPlanned(capsule)) {
                planning = "A plan of the Capsule " + capsule.name() + " is under way.";
            }
            if (driftOf(capsule) != null) {
                drift = "The Capsule " + capsule.name() + " has drifted from its state. Plan it to see how.";
            }
        }
        return current.flag(Condition.OBSERVATION_PENDING, "PlanObservationPending", planning)
                .flag(Condition.DRIFTED, "DriftDetected", drift);
    }

    private static @Nullable String driftOf(Capsule capsule) {
        return capsule.deployment().staleness().reasons().get(Staleness.Cause.DRIFT);
    }

    private Facts factsOf(WorkspaceId workspace) {
        return new Facts(workspace, capsules, outputs, resources, interfaces);
    }
}
