package dev.sepia.activities.sandbox;

import dev.sepia.core.error.ErrorCode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** The directories of this worker's Runs in progress. */
@Component
public final class RunDirectories {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]*");

    private final Path runs;
    private final Path scratch;

    public RunDirectories(WorkerDirectory worker) {
        runs = worker.folder("runs");
        scratch = worker.folder("scratch");
        UntrustedFiles.list(scratch).forEach(UntrustedFiles::delete);
    }

    /** An empty directory. It replaces what an earlier attempt left, unless that may hold state. */
    public RunDirectory create(String name) {
        RunDirectory run = named(name);
        if (run.process(RunDirectory.APPLY).mayHaveStarted()) {
            throw ErrorCode.CONFLICT.exception(
                    "apply_already_started",
                    "An apply was already started for " + name + ". Its state must be recorded first.");
        }
        delete(run);
        run.createFolders();
        return run;
    }

    /** An empty directory for work that belongs to no Run. One that is left behind goes when the worker starts. */
    public RunDirectory createScratch() {
        var directory = new RunDirectory(scratch.resolve(UUID.randomUUID().toString()));
        directory.createFolders();
        return directory;
    }

    public Optional<RunDirectory> find(String name) {
        return Optional.of(named(name)).filter(run -> Files.isDirectory(run.root()));
    }

    public List<RunDirectory> list() {
        return UntrustedFiles.list(runs).stream().map(RunDirectory::new).toList();
    }

    /** Also ends any command that still runs there. */
    public void delete(RunDirectory run) {
        run.processes().forEach(SupervisedProcess::kill);
        run.apart().processes().forEach(SupervisedProcess::kill);
        UntrustedFiles.delete(run.root());
    }

    private RunDirectory named(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("Not a name for a Run directory: " + name);
        }
        return new RunDirectory(runs.resolve(name));
    }
}
