package dev.sepia.core.installconfig;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.blueprint.Blueprints;
import dev.sepia.core.blueprint.InterfaceBlueprint;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.capsule.InstallConfigId;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
public class InstallConfigs {
    private final InstallConfigRepository configs;
    private final Capsules capsules;
    private final Blueprints blueprints;
    private final SealedConfigs sealed;
    private final Audit audit;

    InstallConfigs(
            InstallConfigRepository configs,
            Capsules capsules,
            Blueprints blueprints,
            SealedConfigs sealed,
            Audit audit) {
        this.configs = configs;
        this.capsules = capsules;
        this.blueprints = blueprints;
        this.sealed = sealed;
        this.audit = audit;
    }

    /** What users may read: the values of variables are write-only. */
    public record Summary(InstallConfig config, Set<String> variableNames) {}

    public Summary get(Caller caller, InstallConfigId id) {
        caller.require(Action.READ, capsules.configuredBy(id).workspaceId());
        return summarise(configs.get(id));
    }

    public Page<Summary> list(Caller caller, WorkspaceId workspace, PageRequest page) {
        caller.require(Action.READ, workspace);
        return page.of(configs.list(workspace, page.after(), page.rows()), InstallConfig::id)
                .map(this::summarise);
    }

    /** Takes effect without a review, so it is for admins. A plan that waits can no longer be applied afterwards. */
    @Transactional
    public Summary patch(Caller caller, InstallConfigId id, SettingsPatch settings, VariablesPatch variables) {
        Capsule capsule = capsules.lock(
                caller, Action.ADMINISTER, capsules.configuredBy(id).id());
        capsule.requireIdle();
        replace(capsule, configuration(capsule).with(accept(caller, capsule.workspaceId(), settings), variables));
        audit.record(
                capsule.workspaceId(),
                caller.principalId(),
                "install_config.updated",
                id,
                Map.of(
                        "capsuleId", capsule.id(),
                        "variables", variables.values().keySet()));
        return summarise(configs.get(id));
    }

    /** Checks that the caller may ask for these settings, and names the caller as the installing Principal. */
    public SettingsPatch accept(Caller caller, WorkspaceId workspace, SettingsPatch patch) {
        if (patch.runnerProfile() != null && patch.runnerProfile() != RunnerProfile.SANDBOX) {
            caller.requireOperator("choose a runner profile other than sandbox");
        }
        if (patch.allowedRefs() != null) {
            caller.require(Action.ADMINISTER, workspace);
        }
        List<InterfaceBlueprint> proposed = patch.interfaceBlueprints();
        return proposed == null ? patch : patch.with(blueprints.accept(proposed, caller.principalId()));
    }

    public InstallConfig of(Capsule capsule) {
        return configs.get(capsule.installConfigId());
    }

    public CapsuleConfiguration configuration(Capsule capsule) {
        SealedConfigs.Hidden hidden = sealed.get(capsule.installConfigId());
        return new CapsuleConfiguration(of(capsule).settings(), hidden.variables(), hidden.providerLock());
    }

    public InstallConfigId create(WorkspaceId workspace, CapsuleConfiguration configuration) {
        InstallConfigId id = InstallConfigId.next();
        configs.insert(new InstallConfig(id, workspace, configuration.settings(), 1, Instant.now()));
        sealed.put(id, configuration);
        return id;
    }

    public void replace(Capsule capsule, CapsuleConfiguration next) {
        InstallConfigId id = capsule.installConfigId();
        boolean variablesChanged = !sealed.get(id).variables().equals(next.variables());
        configs.update(configs.get(id).with(next.settings(), variablesChanged));
        sealed.put(id, next);
    }

    private Summary summarise(InstallConfig config) {
        return new Summary(config, sealed.get(config.id()).variables().names());
    }
}
