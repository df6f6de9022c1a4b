package dev.sepia.cli.author;

import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.activities.tofu.ModuleReader;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Printer;
import dev.sepia.cli.shell.Style;
import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.json.Json;
import dev.sepia.core.manifest.Manifest;
import dev.sepia.core.manifest.ManifestFile;
import dev.sepia.core.manifest.ModuleDescription;
import dev.sepia.core.manifest.ModuleFit;
import dev.sepia.core.manifest.ModuleManifest;
import dev.sepia.core.manifest.Problem;
import dev.sepia.core.outbound.NameResolver;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.OutboundSettings;
import dev.sepia.core.source.ModulePath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Checks a working copy as a production installation would check its commit. */
record Validation(Path repository) {

    Exit report(Printer out, boolean json) throws IOException, InterruptedException {
        var guard = new OutboundGuard(
                OutboundSettings.allowing(), InstallationMode.PRODUCTION, List.of(), NameResolver.SYSTEM);
        ManifestFile file = ManifestFile.read(repository, new Declarations(guard))
                .orElseThrow(() -> Exit.FAILED.because("%s has no %s. Name the root of a repository that has one."
                        .formatted(repository, Manifest.FILE)));
        List<Problem> problems = new ArrayList<>(file.problems());
        if (file.manifest() != null) {
            for (var module : file.manifest().install().modules().entrySet()) {
                problems.addAll(compare(new ModulePath(module.getKey()), module.getValue()));
            }
        }
        if (json) {
            Json.MAPPER
                    .writerWithDefaultPrettyPrinter()
                    .writeValueAsString(Map.of("problems", problems))
                    .lines()
                    .forEach(out::line);
        } else if (problems.isEmpty()) {
            out.line(Manifest.FILE + " is valid, and agrees with its modules.");
        } else {
            problems.forEach(problem -> out.line(Style.BOLD.on(problem.path()), " ", problem.message()));
        }
        return problems.isEmpty() ? Exit.OK : Exit.FAILED;
    }

    private List<Problem> compare(ModulePath path, ModuleManifest manifest) throws IOException, InterruptedException {
        Path folder = repository.resolve(path.value());
        if (UntrustedFiles.list(folder.toAbsolutePath().normalize()).stream()
                .noneMatch(ModuleReader::isConfiguration)) {
            return List.of(Problem.ofModule(path, "is no folder with a .tf or .tofu file."));
        }
        // This runs none of the module's code, so it needs no sandbox on the author's own machine.
        var builder = new ProcessBuilder("tofu", "show", "-json", "-no-color", "-module=.")
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("TF_CLI_CONFIG_FILE", "/dev/null");
        Process show = builder.start();
        show.getOutputStream().close();
        byte[] shown = show.getInputStream().readAllBytes();
        return show.waitFor() == 0
                ? new ModuleFit(path, manifest, ModuleDescription.of(Json.MAPPER.readTree(shown))).problems()
                : List.of(Problem.ofModule(path, "is a module that OpenTofu cannot read. Its error is above."));
    }
}
