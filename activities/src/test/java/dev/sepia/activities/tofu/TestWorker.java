package dev.sepia.activities.tofu;

import dev.sepia.activities.sandbox.RunDirectories;
import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.Sandbox;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.activities.sandbox.WorkerDirectory;
import dev.sepia.core.apply.Journal;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.json.Json;
import dev.sepia.core.outbound.OutboundSettings;
import dev.sepia.core.outbound.OutboundTrust;
import dev.sepia.core.run.LogLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A worker's OpenTofu, wired by hand over a directory of the test's own. */
final class TestWorker {
    final WorkerDirectory directory;
    final RunDirectories runs;
    final OpenTofu tofu;
    final List<LogLine> log = new CopyOnWriteArrayList<>();
    final List<Journal.Entry> journal = new ArrayList<>();

    /** Its mirror is what the test puts in {@code root/mirror}, so that no registry is ever asked. */
    TestWorker(Path root) {
        this(
                root,
                new WorkerDirectory(root).folder("proxy").resolve("proxy.sock"),
                new TofuSettings(new WorkerDirectory(root).folder("mirror"), null),
                OutboundSettings.allowing());
    }

    TestWorker(Path root, Path proxySocket, TofuSettings settings, OutboundSettings outbound) {
        directory = new WorkerDirectory(root);
        runs = new RunDirectories(directory);
        tofu = new OpenTofu(
                new Sandbox(directory, proxySocket, outbound, new OutboundTrust(outbound)), directory, settings);
    }

    static RunAccess access(RunnerProfile profile, String... secrets) {
        return new RunAccess(profile, "workspace", ProviderCredentials.NONE, InitCredentials.NONE, Set.of(secrets));
    }

    static PlanRequest.Builder request() {
        return PlanRequest.builder(access(RunnerProfile.SANDBOX));
    }

    static Map<String, JsonNode> variables(String json) {
        return Json.MAPPER
                .readTree(json)
                .propertyStream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The binary of one of the toolchain's providers. */
    static Path providerBinary(String type) {
        Path path = Path.of(System.getenv("SEPIA_TOOLCHAIN"), "plugins/registry.terraform.io/hashicorp", type);
        while (Files.isDirectory(path)) {
            path = UntrustedFiles.list(path).getFirst();
        }
        return path;
    }

    void mirror(String type, String version) throws IOException {
        Path binary = providerBinary(type);
        Path folder = directory.folder("mirror/registry.opentofu.org/hashicorp/%s/%s/%s"
                .formatted(type, version, binary.getParent().getFileName()));
        Files.copy(binary, folder.resolve("terraform-provider-" + type));
    }

    /** A fresh Run directory with these files: a name, then its content, and so on. */
    RunDirectory checkout(String... namesAndContents) {
        RunDirectory run = runs.create("run-" + UUID.randomUUID());
        for (int index = 0; index < namesAndContents.length; index += 2) {
            UntrustedFiles.write(run.source().resolve(namesAndContents[index]), namesAndContents[index + 1]);
        }
        return run;
    }

    PlanResult plan(PlanRequest.Builder request, String... namesAndContents) {
        return tofu.plan(checkout(namesAndContents), request.build(), log::add, () -> false);
    }

    RunDirectory prepare(PlanResult plan, RunAccess access) {
        RunDirectory run = checkout();
        tofu.prepareApply(run, plan.bundle(), access, log::add, () -> false);
        return run;
    }

    ApplyOutcome apply(PlanResult plan) {
        return apply(plan, access(RunnerProfile.SANDBOX));
    }

    ApplyOutcome apply(PlanResult plan, RunAccess access) {
        return finish(tofu.start(prepare(plan, access), access));
    }

    ApplyOutcome finish(ApplyProcess process) {
        if (!process.awaitExit(Duration.ofMinutes(2))) {
            process.kill();
            throw new AssertionError("The apply did not end.");
        }
        long offset = 0;
        for (Events batch = process.events(0); batch.nextOffset() > offset; batch = process.events(offset)) {
            log.addAll(batch.lines());
            journal.addAll(batch.journal());
            offset = batch.nextOffset();
        }
        return process.outcome();
    }

    String logText() {
        return log.stream().map(LogLine::message).collect(Collectors.joining("\n"));
    }
}
