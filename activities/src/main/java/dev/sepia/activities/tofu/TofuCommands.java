package dev.sepia.activities.tofu;

import dev.sepia.activities.sandbox.Command;
import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.Sandbox;
import dev.sepia.activities.sandbox.SupervisedProcess;
import dev.sepia.core.run.LogLine;
import dev.sepia.core.secret.SecretMask;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Runs the OpenTofu commands of one Run, with its profile, its log and its secrets. */
final class TofuCommands {
    private static final Duration LOG_INTERVAL = Duration.ofMillis(200);

    private final Sandbox sandbox;
    private final Path program;
    private final RootModule module;
    private final RunAccess access;
    private final Consumer<LogLine> log;
    private final BooleanSupplier cancelled;
    private final Set<String> secrets;

    TofuCommands(
            Sandbox sandbox,
            Path program,
            RootModule module,
            RunAccess access,
            Consumer<LogLine> log,
            BooleanSupplier cancelled) {
        this.sandbox = sandbox;
        this.program = program;
        this.module = module;
        this.access = access;
        this.log = log;
        this.cancelled = cancelled;
        this.secrets = new HashSet<>(access.allSecrets());
    }

    static boolean succeeded(SupervisedProcess process) {
        return process.exitStatus().orElse(-1) == 0;
    }

    RunDirectory run() {
        return module.run();
    }

    RunAccess access() {
        return access;
    }

    Set<String> secrets() {
        return secrets;
    }

    void addSecrets(Set<String> more) {
        secrets.addAll(more);
    }

    void warn(String message) {
        log.accept(LogLine.now("warn", message));
    }

    String path(Path file) {
        return run().seenFrom(access.profile(), file);
    }

    String variablesOption() {
        return "-var-file=" + path(RunFiles.variables(run()));
    }

    /** The Capsule's lease is the lock. */
    List<String> stateOptions() {
        return List.of("-json", "-input=false", "-lock=false", "-state=" + path(RunFiles.state(run())));
    }

    Map<String, String> providerEnvironment(boolean encryption) {
        Map<String, String> environment = access.providerCredentials().install(run(), access.profile());
        environment.putAll(encryptionEnvironment(encryption));
        return environment;
    }

    static Map<String, String> encryptionEnvironment(boolean encryption) {
        return encryption ? Map.of("TF_ENCRYPTION", StateCustody.NO_ENCRYPTION) : Map.of();
    }

    /** Starts a command that has the network, and leaves it running. */
    SupervisedProcess start(String name, List<String> arguments, Map<String, String> environment, List<Path> readable) {
        return sandbox.start(run(), name, command(arguments, module.folder(), environment, readable, true));
    }

    /** Runs a {@code -json} command that has the network, and logs its output as it comes. */
    Optional<CommandFailure> stream(List<String> arguments, Map<String, String> environment, List<Path> readable) {
        return stream(arguments, environment, readable, log);
    }

    /** As {@link #stream}, for a command that may be tried another way: its errors are logged as warnings. */
    Optional<CommandFailure> attempt(List<String> arguments, Map<String, String> environment, List<Path> readable) {
        return stream(
                arguments,
                environment,
                readable,
                line -> log.accept(line.level().equals("error") ? LogLine.now("warn", line.message()) : line));
    }

    private Optional<CommandFailure> stream(
            List<String> arguments, Map<String, String> environment, List<Path> readable, Consumer<LogLine> sink) {
        SupervisedProcess process = start(nextName(), arguments, environment, readable);
        EventReader reader = reader(process);
        long offset = 0;
        try {
            while (true) {
                boolean over = awaitExit(process);
                for (Events batch = reader.read(offset); batch.nextOffset() > offset; batch = reader.read(offset)) {
                    batch.lines().forEach(sink);
                    offset = batch.nextOffset();
                    checkCancelled();
                }
                if (over) {
                    return succeeded(process) ? Optional.empty() : Optional.of(reader.failure());
                }
            }
        } finally {
            process.kill();
        }
    }

    /** Runs a command without the network, for its output, and throws if it fails. */
    SupervisedProcess capture(
            List<String> arguments, Path folder, Map<String, String> environment, List<Path> readable) {
        SupervisedProcess process = finish(command(arguments, folder, environment, readable, false));
        if (!succeeded(process)) {
            throw failure(process).ofPlan();
        }
        return process;
    }

    /** Runs a command that needs no provider, credential or network. */
    SupervisedProcess inspect(List<String> arguments, Path folder) {
        return finish(command(arguments, folder, Map.of(), List.of(), false));
    }

    SupervisedProcess inspect(List<String> arguments) {
        return inspect(arguments, module.folder());
    }

    CommandFailure failure(SupervisedProcess process) {
        return reader(process).failure();
    }

    private SupervisedProcess finish(Command command) {
        SupervisedProcess process = sandbox.start(run(), nextName(), command);
        try {
            boolean over = false;
            while (!over) {
                over = awaitExit(process);
            }
            return process;
        } finally {
            process.kill();
        }
    }

    private boolean awaitExit(SupervisedProcess process) {
        checkCancelled();
        return process.awaitExit(LOG_INTERVAL);
    }

    private void checkCancelled() {
        if (cancelled.getAsBoolean()) {
            throw new CancellationException("The Run was cancelled.");
        }
    }

    private Command command(
            List<String> arguments, Path folder, Map<String, String> environment, List<Path> readable, boolean online) {
        // Naming a file keeps the settings of the worker's own user out, in profile host too.
        Map<String, String> variables =
                new HashMap<>(Map.of("TF_CLI_CONFIG_FILE", "/dev/null", "TF_IN_AUTOMATION", "1"));
        // Collecting half as often saves a seventh of each start, for up to half as much memory again.
        variables.put("GOGC", "200");
        variables.putAll(environment);
        return new Command(access.profile(), program, arguments, folder, variables, readable, online);
    }

    private EventReader reader(SupervisedProcess process) {
        return new EventReader(process, new EventFormat(SecretMask.of(secrets), module.path()));
    }

    private String nextName() {
        return "command-" + run().processes().size();
    }
}
