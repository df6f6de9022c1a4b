package dev.sepia.core.change;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.capsule.Deployment;
import dev.sepia.core.capsule.Origin;
import dev.sepia.core.change.Changes.Proposal;
import dev.sepia.core.dependency.Dependencies;
import dev.sepia.core.dependency.DependencyRequest;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installconfig.CapsuleConfiguration;
import dev.sepia.core.installconfig.InstallConfigs;
import dev.sepia.core.installconfig.SettingsPatch;
import dev.sepia.core.installconfig.VariablesPatch;
import dev.sepia.core.run.Failure;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunType;
import dev.sepia.core.run.Runs;
import dev.sepia.core.source.PastedSource;
import dev.sepia.core.source.Source;
import dev.sepia.core.source.Sources;
import dev.sepia.core.storage.Names;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Turns a Git URL and a name into a Capsule with its first plan. */
@Service
public class Installs {
    private final Sources sources;
    private final Capsules capsules;
    private final InstallConfigs configs;
    private final Changes changes;
    private final Runs runs;
    private final Admission admission;
    private final Dependencies dependencies;
    private final Audit audit;

    Installs(
            Sources sources,
            Capsules capsules,
            InstallConfigs configs,
            Changes changes,
            Runs runs,
            Admission admission,
            Dependencies dependencies,
            Audit audit) {
        this.sources = sources;
        this.capsules = capsules;
        this.configs = configs;
        this.changes = changes;
        this.runs = runs;
        this.admission = admission;
        this.dependencies = dependencies;
        this.audit = audit;
    }

    public record Request(
            PastedSource source,
            String name,
            String environment,
            SettingsPatch settings,
            VariablesPatch variables,
            List<DependencyRequest> dependencies) {
        public Request {
            name = Names.slug("capsule.name", name, 64);
            environment = Names.slug("capsule.environment", environment, 64);
        }
    }

    /** Creates the Capsule without planning it, so that credentials or state can be given to it first. */
    @Transactional
    public Capsule prepare(Caller caller, WorkspaceId workspace, Request request) {
        Source source = sources.register(caller, workspace, request.source().url());
        Origin origin = Origin.of(source.id(), request.source());
        CapsuleConfiguration configuration = CapsuleConfiguration.DEFAULT.with(
                configs.accept(caller, workspace, request.settings()), request.variables());

        Capsule capsule = capsules.lockByName(workspace, request.name(), request.environment())
                .map(existing -> startOver(caller, existing, origin, configuration))
                .orElseGet(() -> capsules.insert(new Capsule(
                        CapsuleId.next(),
                        workspace,
                        request.name(),
                        request.environment(),
                        configs.create(workspace, configuration),
                        origin,
                        Deployment.NONE,
                        caller.principalId(),
                        Instant.now())));
        dependencies.declareAtInstall(caller, capsule, request.dependencies());
        audit.record(
                workspace, caller.principalId(), "capsule.prepared", capsule.id(), Map.of("sourceId", source.id()));
        return capsule;
    }

    @Transactional(propagation = Propagation.MANDATORY)
    public Run planFirst(Caller caller, Capsule capsule) {
        boolean trusted = caller.may(Action.ADMINISTER, capsule.workspaceId());
        return changes.open(
                capsule,
                caller.principalId(),
                new Proposal(RunType.PLAN, capsule.origin(), null, trusted, ChangeInputs.NONE));
    }

    /** An install that never succeeded does not keep its name from a second try, which inherits any state that it left. */
    private Capsule startOver(Caller caller, Capsule existing, Origin origin, CapsuleConfiguration configuration) {
        if (existing.wasEverApplied()) {
            throw taken(existing, "Update it, or choose another name.");
        }
        existing.requireIdle();
        Optional<Change> earlier = changes.latestOf(existing);
        boolean sameModule = existing.origin().isSameModuleAs(origin);
        if (!sameModule && existing.deployment().stateVersionId() != null) {
            throw taken(existing, "It holds the state of another module. Destroy it, or choose another name.");
        }
        if (!sameModule
                && earlier.map(change -> runs.get(change.id()))
                        .filter(Run::isOnOffer)
                        .isPresent()) {
            throw taken(existing, "A plan of another module waits for it. Reject that plan, or choose another name.");
        }
        admission.check(
                existing, configs.of(existing).settings(), caller.may(Action.ADMINISTER, existing.workspaceId()));
        earlier.ifPresent(change -> changes.withdraw(
                change, caller.principalId(), new Failure("superseded", "The Capsule was installed again.")));
        configs.replace(existing, configuration);
        return capsules.save(existing, existing.installedAgain(origin, caller.principalId()));
    }

    private static SepiaException taken(Capsule existing, String remedy) {
        return ErrorCode.ALREADY_EXISTS.exception(
                "A Capsule named %s exists already (%s). %s".formatted(existing.name(), existing.id(), remedy));
    }
}
