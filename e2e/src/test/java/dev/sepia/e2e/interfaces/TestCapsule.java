package dev.sepia.e2e.interfaces;

import static dev.sepia.e2e.interfaces.TestLedger.bean;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.binding.Bindings;
import dev.sepia.core.blueprint.Blueprints;
import dev.sepia.core.blueprint.InterfaceBlueprint;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.capsule.Deployment;
import dev.sepia.core.capsule.InstallConfigId;
import dev.sepia.core.capsule.Origin;
import dev.sepia.core.installconfig.CapsuleConfiguration;
import dev.sepia.core.installconfig.InstallConfigs;
import dev.sepia.core.interfaces.Resolutions;
import dev.sepia.core.json.Json;
import dev.sepia.core.output.OutputAllowlist;
import dev.sepia.core.output.Outputs;
import dev.sepia.core.run.Failure;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunType;
import dev.sepia.core.run.Runs;
import dev.sepia.core.secret.SecretMask;
import dev.sepia.core.source.GitUrl;
import dev.sepia.core.source.ModulePath;
import dev.sepia.core.source.Source;
import dev.sepia.core.source.Sources;
import dev.sepia.core.state.StateFile;
import dev.sepia.core.state.StateVersion;
import dev.sepia.core.state.StateVersions;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.node.ObjectNode;

/** A Capsule whose applies are played by hand, one transaction for each step, so that a test can stop between them. */
final class TestCapsule {
    final CapsuleId id = CapsuleId.next();

    private final TestWorkspace workspace;
    private final Capsules capsules = bean(Capsules.class);
    private RunId run;
    private StateVersion version;
    private byte[] state;

    TestCapsule(TestWorkspace workspace) {
        this.workspace = workspace;
        InstallConfigId config = bean(InstallConfigs.class).create(workspace.id, CapsuleConfiguration.DEFAULT);
        Source source = bean(Sources.class)
                .register(workspace.owner, workspace.id, GitUrl.parse("https://git.example.test/app.git"));
        var origin = new Origin(source.id(), null, ModulePath.ROOT, true);
        PrincipalId creator = workspace.owner.principalId();
        var _ = capsules.insert(new Capsule(
                id, workspace.id, id.value(), "production", config, origin, Deployment.NONE, creator, Instant.now()));
    }

    void apply(String url, InterfaceBlueprint... blueprints) {
        recordState(Map.of("url", url));
        recordOutputs();
        materialize(blueprints);
        resolve();
        readyBindings();
    }

    /** An Output whose name starts with {@code hidden} is sensitive. */
    void recordState(Map<String, ?> outputs) {
        ObjectNode document = (ObjectNode) Json.MAPPER.readTree(StateFile.empty());
        outputs.forEach((name, value) -> document.withObject("/outputs")
                .putObject(name)
                .put("sensitive", name.startsWith("hidden"))
                .putPOJO("value", value));
        state = Json.MAPPER.writeValueAsBytes(document);
        Run plan = queuePlan();
        cancel(plan);
        run = plan.id();
        locked(capsule -> {
            version = bean(StateVersions.class)
                    .record(capsule, StateVersion.Kind.APPLIED, run, new ByteArrayInputStream(state));
            capsules.save(
                    capsule,
                    capsule.with(capsule.deployment().withState(version.id()).withStatus(CapsuleStatus.ACTIVE)));
        });
    }

    void recordOutputs() {
        StateFile file = StateFile.read(new ByteArrayInputStream(state));
        locked(capsule -> bean(Outputs.class)
                .record(capsule, version, run, file, OutputAllowlist.NONE, SecretMask.of(file.secrets())));
    }

    void materialize(InterfaceBlueprint... blueprints) {
        Blueprints service = bean(Blueprints.class);
        locked(capsule ->
                service.materialize(capsule, service.accept(List.of(blueprints), workspace.owner.principalId()), run));
    }

    void resolve() {
        locked(bean(Resolutions.class)::resolve);
    }

    void readyBindings() {
        locked(bean(Bindings.class)::readyBindings);
    }

    Run queuePlan() {
        Run plan = Run.plan(workspace.id, id, RunType.PLAN, null);
        locked(_ -> bean(Runs.class).insert(plan));
        return plan;
    }

    void cancel(Run plan) {
        locked(_ -> bean(Runs.class)
                .save(plan, plan.cancel(new Failure("cancelled", "Cancelled.")), null, "run.cancelled", Map.of()));
    }

    void beginDestroy() {
        change(deployment -> deployment.beginApply(RunId.next(), true));
    }

    void endAs(CapsuleStatus status) {
        change(deployment -> deployment.withStatus(status).endApply());
    }

    void change(UnaryOperator<Deployment> change) {
        locked(capsule -> capsules.save(capsule, capsule.with(change.apply(capsule.deployment()))));
    }

    RunId lastRun() {
        return run;
    }

    private void locked(Consumer<Capsule> step) {
        bean(TransactionTemplate.class).executeWithoutResult(_ -> step.accept(capsules.lock(id)));
    }
}
