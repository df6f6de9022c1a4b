package dev.sepia.activities.tofu;

import com.google.common.base.Suppliers;
import dev.sepia.activities.sandbox.Programs;
import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.Sandbox;
import dev.sepia.activities.sandbox.WorkerDirectory;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Json;
import dev.sepia.core.run.LogLine;
import dev.sepia.core.secret.SecretMask;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.stereotype.Component;

/**
 * Plans and applies. Failures are {@code SepiaException}s for users; when {@code cancelled} turns true, the command is
 * killed and a {@code CancellationException} is thrown.
 */
@Component
@EnableConfigurationProperties(TofuSettings.class)
public final class OpenTofu {
    private final Sandbox sandbox;
    private final ProviderSources providerSources;
    private final Supplier<Path> program = Suppliers.memoize(OpenTofu::findProgram);
    private final Supplier<String> version = Suppliers.memoize(this::readVersion);

    public OpenTofu(Sandbox sandbox, WorkerDirectory worker, TofuSettings settings) {
        this.sandbox = sandbox;
        this.providerSources = new ProviderSources(worker, settings);
    }

    public String version() {
        return version.get();
    }

    /** Plans the module in {@code run.source()}, which must hold a fresh checkout. */
    public PlanResult plan(RunDirectory run, PlanRequest request, Consumer<LogLine> log, BooleanSupplier cancelled) {
        RootModule module = RootModule.locate(run, request.modulePath());
        TofuCommands commands = commands(module, request.access(), log, cancelled);
        try {
            return new Planning(module, request, commands, providerSources).plan();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            ProviderCredentials.remove(run);
        }
    }

    /** Restores a plan's files and providers in a fresh directory. It touches no infrastructure. */
    public void prepareApply(
            RunDirectory run, Path bundle, RunAccess access, Consumer<LogLine> log, BooleanSupplier cancelled) {
        try {
            PlanBundle.unpack(bundle, run);
            SavedPlan plan = SavedPlan.read(run);

            RootModule module = RootModule.restore(run, plan);
            TofuCommands commands = commands(module, access, log, cancelled);
            if (!plan.providers().isEmpty()) {
                new Initialization(module, commands, providerSources).restore(plan);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts the prepared apply, detached from this JVM. A second call only attaches to the first. */
    public ApplyProcess start(RunDirectory run, RunAccess access) {
        if (!run.process(RunDirectory.APPLY).mayHaveStarted()) {
            SavedPlan plan = SavedPlan.read(run);
            TofuCommands commands = commands(new RootModule(run, plan.modulePath()), access, _ -> {}, () -> false);
            List<String> arguments = new ArrayList<>(List.of("apply", "-backup=-"));
            arguments.addAll(commands.stateOptions());
            // A plan keeps no ephemeral value, and OpenTofu refuses one that the repository's .tfvars files contradict.
            arguments.add(commands.variablesOption());
            arguments.add(commands.path(RunFiles.plan(run)));
            commands.start(
                    RunDirectory.APPLY,
                    arguments,
                    commands.providerEnvironment(plan.encryption()),
                    providerSources.folders(access.cacheScope()));
        }
        return attach(run, access.allSecrets());
    }

    /** The apply of this directory, also if another JVM started it or none did. */
    public ApplyProcess attach(RunDirectory run, Collection<String> secrets) {
        return new ApplyProcess(run, program.get(), SecretMask.of(secrets));
    }

    TofuCommands commands(RootModule module, RunAccess access, Consumer<LogLine> log, BooleanSupplier cancelled) {
        sandbox.require(access.profile());
        return new TofuCommands(sandbox, program.get(), module, access, log, cancelled);
    }

    private static Path findProgram() {
        return Programs.find("tofu")
                .orElseThrow(() -> ErrorCode.FAILED_PRECONDITION.exception(
                        "tofu_missing", "This worker has no tofu on its PATH. Install OpenTofu 1.11 there."));
    }

    private String readVersion() {
        ProcessBuilder builder = new ProcessBuilder(program.get().toString(), "version", "-json")
                .directory(Path.of("/").toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        try (InputStream output = builder.start().getInputStream()) {
            return Json.MAPPER.readTree(output).required("terraform_version").asString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
