package dev.sepia.activities.tofu;

import dev.sepia.activities.archive.Archives;
import dev.sepia.activities.sandbox.RunDirectory;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** The archive that takes a plan to any worker: the plan, its state and variables, and the checkout as the plan left it. */
final class PlanBundle {
    private PlanBundle() {}

    static Path pack(RootModule module) throws IOException {
        RunDirectory run = module.run();
        Path bundle = run.privateFile("plan-bundle.tar.gz");
        List<Path> parts = List.of(
                RunFiles.savedPlan(run),
                RunFiles.plan(run),
                RunFiles.priorState(run),
                RunFiles.variables(run),
                run.source());
        Predicate<Path> included =
                file -> parts.stream().anyMatch(part -> file.startsWith(part) || part.startsWith(file))
                        && !file.equals(module.providerFolder())
                        && !(file.endsWith(".git") && file.startsWith(module.dataFolder()));
        try (OutputStream archive = Files.newOutputStream(bundle)) {
            Archives.pack(run.root(), relative -> included.test(run.root().resolve(relative)), archive);
        }
        return bundle;
    }

    static void unpack(Path bundle, RunDirectory run) throws IOException {
        try (InputStream archive = Files.newInputStream(bundle)) {
            Archives.unpack(archive, run.root());
        }
    }
}
