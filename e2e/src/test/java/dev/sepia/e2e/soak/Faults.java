package dev.sepia.e2e.soak;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.SupervisedProcess;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.e2e.soak.Findings.Promise;
import dev.sepia.e2e.stack.Cluster;
import dev.sepia.e2e.stack.SepiaProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Kills one part of the installation at a time with SIGKILL, and starts it again as a service manager would. */
final class Faults {
    private static final Duration WAIT_FOR_A_CREATION = Duration.ofSeconds(15);

    enum Victim {
        SERVER,
        WORKER,
        OPENTOFU,
        POSTGRESQL,
        TEMPORAL
    }

    private final Cluster cluster;
    private final List<URI> servers;
    private final List<String> workers;
    private final Cloud cloud;
    private final Findings findings;
    private final Random random;
    private final List<Victim> deck = new ArrayList<>();
    private final Map<Victim, Integer> kills = new EnumMap<>(Victim.class);

    Faults(Cluster cluster, List<URI> servers, List<String> workers, Cloud cloud, Findings findings, Random random) {
        this.cluster = cluster;
        this.servers = servers;
        this.workers = workers;
        this.cloud = cloud;
        this.findings = findings;
        this.random = random;
    }

    /** Returns once the victim is back. Each kind is dealt once before any is dealt again. */
    void strike() throws IOException, InterruptedException {
        if (deck.isEmpty()) {
            deck.addAll(List.of(Victim.values()));
            Collections.shuffle(deck, random);
        }
        Victim victim = deck.removeLast();
        int choice = random.nextInt(servers.size() * workers.size());
        URI server = servers.get(choice % servers.size());
        boolean wholeMachine = random.nextInt(3) == 0;
        Runnable kill = switch (victim) {
            case SERVER -> () -> kill(cluster.server(server));
            case WORKER -> () -> killWorker(choice, wholeMachine);
            case OPENTOFU -> () -> workers.forEach(this::killOpenTofu);
            case POSTGRESQL -> cluster::killPostgres;
            case TEMPORAL -> cluster::killTemporal;
        };
        if (random.nextBoolean() || victim == Victim.OPENTOFU) {
            cloud.duringNextCreation(WAIT_FOR_A_CREATION, kill);
        } else {
            pause();
            kill.run();
        }
        kills.merge(victim, 1, Integer::sum);
        pause();
        switch (victim) {
            case SERVER -> cluster.restartServer(server);
            case WORKER -> restartWorkers();
            case OPENTOFU -> {}
            case POSTGRESQL -> cluster.startPostgres();
            case TEMPORAL -> cluster.startTemporal();
        }
    }

    Map<Victim, Integer> kills() {
        return kills;
    }

    /** Notes each server and worker that has ended although it was not killed. */
    void noteCrashes() {
        servers.forEach(server -> noteCrash(cluster.server(server)));
        workers.forEach(worker -> noteCrash(cluster.worker(worker)));
    }

    /** One that is busy, if any is. */
    private void killWorker(int choice, boolean wholeMachine) {
        List<String> busy =
                workers.stream().filter(worker -> !runs(worker).isEmpty()).toList();
        List<String> candidates = busy.isEmpty() ? workers : busy;
        String worker = candidates.get(choice % candidates.size());
        kill(cluster.worker(worker));
        if (wholeMachine) {
            killOpenTofu(worker);
        }
    }

    private void restartWorkers() {
        workers.stream()
                .filter(worker -> !cluster.worker(worker).handle().isAlive())
                .forEach(worker -> cluster.startWorker(worker, Map.of()));
    }

    private void killOpenTofu(String worker) {
        for (RunDirectory run : runs(worker)) {
            try {
                run.processes().forEach(SupervisedProcess::kill);
            } catch (UncheckedIOException _) {
                // Its step has just ended, and the directory is gone.
            }
        }
    }

    private List<RunDirectory> runs(String worker) {
        return UntrustedFiles.list(cluster.workerDirectory(worker).resolve("runs")).stream()
                .map(RunDirectory::new)
                .toList();
    }

    private void kill(SepiaProcess process) {
        noteCrashes();
        process.kill();
    }

    private void noteCrash(SepiaProcess process) {
        if (!process.handle().isAlive()) {
            findings.add(
                    Promise.FAULTS_EXPLAINED,
                    "A process ended: " + process.output().lines().toList().getLast());
        }
    }

    private void pause() {
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(random.nextInt(1_500)));
    }
}
