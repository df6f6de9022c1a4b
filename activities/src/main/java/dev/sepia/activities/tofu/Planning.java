package dev.sepia.activities.tofu;

import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.core.diff.PlanDiff;
import dev.sepia.core.diff.PlanJson;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.state.StateFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** One plan, from a checkout to a bundle. */
final class Planning {
    private final RunDirectory run;
    private final RootModule module;
    private final PlanRequest request;
    private final TofuCommands commands;
    private final ProviderSources providerSources;

    Planning(RootModule module, PlanRequest request, TofuCommands commands, ProviderSources providerSources) {
        this.run = module.run();
        this.module = module;
        this.request = request;
        this.commands = commands;
        this.providerSources = providerSources;
    }

    PlanResult plan() throws IOException {
        ModuleOutline outline = ModuleOutline.of(module);
        StateFile prior = StateCustody.take(module, outline, request);
        module.addImports(request.imports());
        module.addProducerStates(request.producerStates());
        Variables variables = Variables.resolve(request, outline, commands);

        List<LockedProvider> providers = List.of();
        if (outline.needsInit() || prior.providers().stream().anyMatch(Planning::isDownloaded)) {
            providers = new Initialization(module, commands, providerSources).install(outline, request.providerLock());
            ProviderAllowlist.check(request.allowedProviders(), providers);
        } else {
            UntrustedFiles.delete(module.lockFile());
        }
        String lock = providers.isEmpty() ? null : Files.readString(module.lockFile());

        boolean encryption = outline.has(ModuleOutline.ENCRYPTION);
        Map<String, String> environment = commands.providerEnvironment(encryption);
        List<Path> readable = providerSources.folders(request.access().cacheScope());
        savePlan(environment, readable);
        requirePlannedFrom(prior);
        Path planJson = commands.capture(
                        List.of("show", "-json", commands.variablesOption(), commands.path(RunFiles.plan(run))),
                        module.folder(),
                        environment,
                        readable)
                .output();

        PlanJson json = PlanJson.read(planJson);
        Set<String> secrets = new HashSet<>(json.variableSecrets());
        secrets.addAll(variables.secrets());
        commands.addSecrets(secrets);
        PlanDiff diff =
                request.mode() == PlanMode.DRIFT ? json.drift(commands.secrets()) : json.changes(commands.secrets());

        new SavedPlan(module.path(), prior.lineage(), lock, providers, encryption).write(run);
        return new PlanResult(
                diff,
                json.outputs(commands.secrets()),
                variables.values(),
                secrets,
                json.outputSecrets(),
                lock,
                providers,
                PlanBundle.pack(module));
    }

    private void savePlan(Map<String, String> environment, List<Path> readable) {
        Path written = run.work().resolve("tfplan");
        List<String> arguments =
                new ArrayList<>(List.of("plan", "-out=" + commands.path(written), commands.variablesOption()));
        arguments.addAll(commands.stateOptions());
        arguments.addAll(
                switch (request.mode()) {
                    case NORMAL -> List.<String>of();
                    case DESTROY -> List.of("-destroy");
                    case DRIFT -> List.of("-refresh-only");
                });
        Optional<CommandFailure> failure = commands.stream(arguments, environment, readable);
        if (failure.isPresent()) {
            throw request.imports().isEmpty()
                    ? failure.get().ofPlan()
                    : failure.get().ofImportingPlan();
        }
        if (!UntrustedFiles.copyOut(written, RunFiles.plan(run), RunFiles.LARGEST_FILE)) {
            throw ErrorCode.RESOURCE_EXHAUSTED.exception(
                    "plan_too_large",
                    "OpenTofu left no plan file of at most 256 MiB. Split the module into several Capsules.");
        }
    }

    /** A plan file holds the state that it started from, which shows what OpenTofu really read. */
    private void requirePlannedFrom(StateFile prior) throws IOException {
        try (ZipFile plan = new ZipFile(RunFiles.plan(run).toFile())) {
            ZipEntry state = plan.getEntry("tfstate");
            if (state != null
                    && StateFile.read(plan.getInputStream(state)).lineage().equals(prior.lineage())) {
                return;
            }
        } catch (ZipException _) {
            // The plan is encrypted, and so the state would be.
        }
        throw ErrorCode.FAILED_PRECONDITION.exception(
                "foreign_state",
                "OpenTofu did not plan from the state that Sepia holds. Remove the module's backend, cloud and encryption blocks.");
    }

    private static boolean isDownloaded(String provider) {
        return !provider.startsWith("terraform.io/builtin/");
    }
}
