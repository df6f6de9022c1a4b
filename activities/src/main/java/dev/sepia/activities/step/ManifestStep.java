package dev.sepia.activities.step;

import dev.sepia.activities.build.SourceBuilds;
import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.tofu.ModuleReader;
import dev.sepia.activities.tofu.RunAccess;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.Origin;
import dev.sepia.core.change.Change;
import dev.sepia.core.change.Changes;
import dev.sepia.core.installconfig.AdoptedManifest;
import dev.sepia.core.installconfig.CapsuleConfiguration;
import dev.sepia.core.installconfig.InstallSettings;
import dev.sepia.core.installconfig.Variables;
import dev.sepia.core.manifest.Manifest;
import dev.sepia.core.manifest.ManifestFile;
import dev.sepia.core.manifest.Manifests;
import dev.sepia.core.manifest.ModuleFit;
import dev.sepia.core.plan.Planning;
import dev.sepia.core.run.RunType;
import dev.sepia.core.source.ModulePath;
import java.io.IOException;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The part of the plan step that comes before OpenTofu plans. Without a manifest it only looks for the file. */
@Component
class ManifestStep {
    private final Manifests manifests;
    private final Changes changes;
    private final ModuleReader modules;
    private final SourceBuilds builds;

    ManifestStep(Manifests manifests, Changes changes, ModuleReader modules, SourceBuilds builds) {
        this.manifests = manifests;
        this.changes = changes;
        this.modules = modules;
        this.builds = builds;
    }

    /** The module to plan, and the inputs with the manifest compiled in. */
    record Prepared(ModulePath path, Planning.Inputs inputs) {}

    Prepared prepare(Change change, Planning.Inputs inputs, RunDirectory directory, Watch watch) throws IOException {
        // A destroy or a drift check takes what was applied as it is, so that nothing here can stand in its way.
        boolean asApplied = change.type() != RunType.PLAN
                && (inputs.capsule().wasEverApplied()
                        || inputs.configuration().settings().manifest() != null);
        Prepared prepared =
                asApplied ? new Prepared(change.origin().path(), inputs) : compile(change, inputs, directory, watch);
        InstallSettings settings = prepared.inputs().configuration().settings();
        AdoptedManifest manifest = settings.manifest();
        if (manifest != null && manifest.sourceBuild() != null) {
            builds.run(directory, manifest.sourceBuild(), settings.runnerProfile(), watch::log, watch::mustStop);
        }
        return prepared;
    }

    private Prepared compile(Change change, Planning.Inputs inputs, RunDirectory directory, Watch watch)
            throws IOException {
        Capsule capsule = inputs.capsule();
        CapsuleConfiguration configuration = inputs.configuration();
        Origin origin = change.origin();
        Optional<ManifestFile> file =
                configuration.settings().ignoreManifest() ? Optional.empty() : manifests.read(directory.source());
        if (file.isEmpty()) {
            return new Prepared(origin.path(), inputs.with(manifests.compile(capsule, configuration)));
        }
        Manifest manifest = file.get().requireValid();
        // A Capsule's state belongs to one module, whatever a later commit calls the default.
        ModulePath path = manifest.choose(origin.pathChosen() || capsule.wasEverApplied() ? origin.path() : null);
        changes.pin(change.id(), path);

        RunAccess access = RunAccess.withoutCredentials(
                configuration.settings().runnerProfile(),
                configuration.variables().secrets().all());
        Variables variables = configuration.variables();
        if (variables.file() != null) {
            variables =
                    variables.withFileRead(modules.variableFile(directory, variables.file(), access, watch::mustStop));
        }
        var fit = new ModuleFit(
                path,
                manifest.module(path),
                modules.describe(directory, path, access, variables.all(), watch::mustStop));
        return new Prepared(
                path,
                inputs.with(manifests.compile(
                        capsule, configuration.with(configuration.settings(), variables), file.get(), fit)));
    }
}
