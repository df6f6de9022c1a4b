package dev.sepia.activities.tofu;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.core.error.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The folder of a checkout in which OpenTofu runs, and the files that Sepia adds to it.
 *
 * @param path from the root of the repository, without links; empty for the root itself
 */
record RootModule(RunDirectory run, String path) {
    private static final Pattern CONFIGURATION = Pattern.compile("[^.].*\\.(tf|tofu)(\\.json)?", Pattern.DOTALL);
    private static final Pattern PRODUCER = Pattern.compile("\\w[\\w.-]*");
    private static final String NAME = "[\\p{L}_][\\p{L}\\p{N}_-]*+";
    private static final String KEY = "(?:\\[(?:\\d++|\"(?:[^\"\\\\\\n]|\\\\.)*+\")])?";
    private static final Pattern ADDRESS =
            Pattern.compile("(?:module\\." + NAME + KEY + "\\.)*+" + NAME + "\\." + NAME + KEY);
    private static final int SUGGESTIONS = 10;

    static RootModule locate(RunDirectory run, String path) {
        Path folder = run.source().resolve(path.replaceFirst("^/+", ""));
        try {
            if (UntrustedFiles.staysInside(folder, run.source())) {
                var module = new RootModule(
                        run, run.source().relativize(folder.toRealPath()).toString());
                if (!module.configurationFiles().isEmpty()) {
                    return module;
                }
            }
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "module_not_found",
                    "The repository has no .tf or .tofu file at path \"%s\". %s"
                            .formatted(path, suggestion(run.source())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The module of an unpacked bundle, with the reviewed lock and state in place of whatever the plan left there. */
    static RootModule restore(RunDirectory run, SavedPlan plan) throws IOException {
        RootModule module = new RootModule(run, plan.modulePath());
        if (!Files.isDirectory(module.folder())
                || !module.folder().toRealPath().equals(module.folder())
                || Files.isSymbolicLink(module.dataFolder())) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "module_moved",
                    "The module replaced its own folder while it was planned, so it cannot be applied.");
        }
        UntrustedFiles.list(module.dataFolder()).stream()
                .filter(entry -> !entry.endsWith("modules"))
                .forEach(UntrustedFiles::delete);
        UntrustedFiles.delete(module.erroredState());
        UntrustedFiles.delete(module.lockFile());
        if (plan.providerLock() != null) {
            UntrustedFiles.write(module.lockFile(), plan.providerLock());
        }
        Files.copy(RunFiles.priorState(run), RunFiles.state(run));
        return module;
    }

    Path folder() {
        return run.source().resolve(path);
    }

    Path dataFolder() {
        return folder().resolve(".terraform");
    }

    Path providerFolder() {
        return dataFolder().resolve("providers");
    }

    Path lockFile() {
        return folder().resolve(".terraform.lock.hcl");
    }

    /** Where OpenTofu looks for state unless it is told otherwise. */
    Path defaultState() {
        return folder().resolve("terraform.tfstate");
    }

    /** Where OpenTofu leaves a state that it could not save. */
    Path erroredState() {
        return folder().resolve("errored.tfstate");
    }

    /** A file of the module as its author knows it: from the root of the repository. */
    String nameOf(Path file) {
        return run.source().relativize(file).toString();
    }

    List<Path> configurationFiles() {
        return UntrustedFiles.list(folder()).stream()
                .filter(RootModule::isConfiguration)
                .toList();
    }

    void addImports(List<PlanRequest.Import> imports) {
        StringBuilder blocks = new StringBuilder();
        for (PlanRequest.Import each : imports) {
            if (!ADDRESS.matcher(each.address()).matches()) {
                throw ErrorCode.INVALID_ARGUMENT.exception(
                        "import_failed",
                        "Cannot import to %s. Give an address such as module.web.aws_instance.server[0]."
                                .formatted(each.address()));
            }
            blocks.append("import {\n  to = %s\n  id = %s\n}\n".formatted(each.address(), Quoting.hcl(each.id())));
        }
        if (!imports.isEmpty()) {
            UntrustedFiles.write(folder().resolve("sepia_imports.tofu"), blocks.toString());
        }
    }

    void addProducerStates(Map<String, byte[]> states) {
        Path own = folder().resolve(".sepia");
        if (!Files.isDirectory(own, NOFOLLOW_LINKS)) {
            UntrustedFiles.delete(own);
        }
        Path folder = own.resolve("remote-state");
        UntrustedFiles.delete(folder);
        states.forEach((name, state) -> {
            if (!PRODUCER.matcher(name).matches()) {
                throw new IllegalArgumentException("Not a name for a producer's state: " + name);
            }
            UntrustedFiles.write(folder.resolve(name + ".tfstate"), state);
        });
    }

    static boolean isConfiguration(Path file) {
        return CONFIGURATION.matcher(file.getFileName().toString()).matches()
                && !Files.isDirectory(file, NOFOLLOW_LINKS);
    }

    private static String suggestion(Path source) throws IOException {
        try (Stream<Path> files = Files.walk(source, 8)) {
            List<String> folders = files.filter(RootModule::isConfiguration)
                    .map(file -> source.relativize(file.resolve("..").normalize()))
                    .distinct()
                    .sorted(Comparator.comparingInt(Path::getNameCount).thenComparing(Path::toString))
                    .map(folder -> folder.toString().isEmpty() ? "." : folder.toString())
                    .toList();
            if (folders.isEmpty()) {
                return "It holds no OpenTofu module at all: check the URL and the ref.";
            }
            return "Choose one of these folders: "
                    + folders.stream().limit(SUGGESTIONS).collect(Collectors.joining(", "))
                    + (folders.size() > SUGGESTIONS ? " and " + (folders.size() - SUGGESTIONS) + " more" : "");
        }
    }
}
