package dev.sepia.activities.step;

import dev.sepia.activities.sandbox.RunDirectories;
import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.tofu.ModuleReader;
import dev.sepia.activities.tofu.RunAccess;
import dev.sepia.core.capsule.Origin;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.inspection.Inspection;
import dev.sepia.core.inspection.InspectionId;
import dev.sepia.core.inspection.Inspections;
import dev.sepia.core.inspection.ModuleReport;
import dev.sepia.core.manifest.ManifestFile;
import dev.sepia.core.manifest.Manifests;
import dev.sepia.core.manifest.ModuleDescription;
import dev.sepia.core.ownership.ManagedHostnames;
import dev.sepia.core.run.Failure;
import dev.sepia.core.source.ModulePath;
import dev.sepia.core.source.Sources;
import dev.sepia.workflows.inspection.InspectionSteps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.springframework.stereotype.Component;

/** Fetches a module and has OpenTofu list its declarations. None of its code runs, and no provider is downloaded. */
@Component
class InspectionActivity implements InspectionSteps {
    private final Inspections inspections;
    private final Sources sources;
    private final SnapshotStep snapshots;
    private final RunDirectories directories;
    private final Manifests manifests;
    private final ModuleReader modules;
    private final ManagedHostnames hostnames;

    InspectionActivity(
            Inspections inspections,
            Sources sources,
            SnapshotStep snapshots,
            RunDirectories directories,
            Manifests manifests,
            ModuleReader modules,
            ManagedHostnames hostnames) {
        this.inspections = inspections;
        this.sources = sources;
        this.snapshots = snapshots;
        this.directories = directories;
        this.manifests = manifests;
        this.modules = modules;
        this.hostnames = hostnames;
    }

    @Override
    public void inspect(String id) {
        try (var _ = Heartbeat.start()) {
            var _ = Verdicts.reporting(() -> {
                Inspection inspection = inspections.get(new InspectionId(id));
                if (inspection.status() == Inspection.Status.RUNNING) {
                    inspections.record(carryOut(inspection));
                }
                return id;
            });
        }
    }

    private Inspection carryOut(Inspection inspection) {
        Origin origin = inspection.origin();
        RunDirectory directory = directories.createScratch();
        try {
            String commit = snapshots.checkout(
                    sources.get(origin.sourceId()), origin.ref(), directory, inspection::hasRunOutOfTime);
            Optional<ManifestFile> file = manifests.read(directory.source());
            ModulePath path = ModuleReport.pathOf(origin, file);
            RunAccess access = RunAccess.withoutCredentials(RunnerProfile.SANDBOX, Set.of());
            ModuleDescription module = modules.describe(directory, path, access, Map.of(), inspection::hasRunOutOfTime);
            return inspection.succeed(ModuleReport.of(
                    commit, path, module, file, hostnames.baseDomain().isPresent()));
        } catch (SepiaException refusal) {
            return inspection.fail(Failure.of(refusal));
        } catch (CancellationException _) {
            return inspection.timeOut();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } finally {
            directories.delete(directory);
        }
    }
}
