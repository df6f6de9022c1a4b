package dev.sepia.cli.server;

import dev.sepia.activities.sandbox.Programs;
import dev.sepia.activities.sandbox.Sandbox;
import dev.sepia.activities.sandbox.WorkerDirectory;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.outbound.OutboundSettings;
import dev.sepia.core.outbound.OutboundTrust;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** What a worker needs of its machine. A server, which has no worker's directory, needs none of it. */
record MachineChecks(Settings settings, Consumer<Diagnosis> report) {
    private static final long LOW_GIBIBYTES = 5;

    void run() {
        if (settings.text("sepia.worker.directory").isEmpty()) {
            report.accept(Diagnosis.ok("Machine", "Not checked for a worker, as SEPIA_WORKER_DIRECTORY is not set."));
            return;
        }
        report.accept(program("OpenTofu", "tofu"));
        report.accept(program("Git", "git"));
        settings.text("sepia.tofu.provider-mirror")
                .map(Path::of)
                .map(MachineChecks::mirror)
                .ifPresent(report);
        WorkerDirectory worker = settings.of(WorkerDirectory.class);
        if (Files.isDirectory(worker.directory()) && Files.isWritable(worker.directory())) {
            report.accept(space(worker.directory()));
            report.accept(sandbox(worker));
        } else {
            report.accept(
                    Diagnosis.failed("Directory", "Create " + worker.directory() + ", and let this user write to it."));
        }
    }

    private static Diagnosis program(String subject, String name) {
        return Programs.find(name)
                .map(path -> Diagnosis.ok(subject, path.toString()))
                .orElse(Diagnosis.failed(subject, name + " is not on PATH."));
    }

    private static Diagnosis mirror(Path folder) {
        return Files.isDirectory(folder)
                ? Diagnosis.ok("Providers", "From " + folder + ".")
                : Diagnosis.failed("Providers", "SEPIA_TOFU_PROVIDER_MIRROR is " + folder + ", which is no folder.");
    }

    private static Diagnosis space(Path directory) {
        long gibibytes = directory.toFile().getUsableSpace() >> 30;
        String free = directory + " has " + gibibytes + " GiB free.";
        return gibibytes < LOW_GIBIBYTES
                ? Diagnosis.warning("Directory", free + " An apply that fills the disk cannot save its state.")
                : Diagnosis.ok("Directory", free);
    }

    private Diagnosis sandbox(WorkerDirectory worker) {
        OutboundSettings outbound = settings.of(OutboundSettings.class);
        try {
            // The trial has no network, so the proxy's socket is never opened.
            new Sandbox(worker, worker.directory().resolve("unused"), outbound, new OutboundTrust(outbound))
                    .require(RunnerProfile.SANDBOX);
            return Diagnosis.ok("Sandbox", "bubblewrap works.");
        } catch (SepiaException unavailable) {
            return Diagnosis.failed("Sandbox", unavailable.getMessage());
        }
    }
}
