package dev.sepia.e2e.soak;

import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.soak.Admins.Change;
import dev.sepia.e2e.soak.Findings.Promise;
import dev.sepia.e2e.stack.Cluster;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Changes and tool calls go on while every part of an installation is killed. {@code ./sepia soak} runs it at length. */
class SoakTest {
    private static final int SEED = Integer.parseInt(System.getProperty("soak.seed", "1"));
    private static final int CHANGES = Integer.parseInt(System.getProperty("soak.changes", "12"));
    private static final int KILLS = Math.max(Faults.Victim.values().length, CHANGES / 5);
    private static final int ADMINS = 8;
    private static final int AGENTS = 2;
    private static final List<String> WORKERS = List.of(Cluster.WORKER, "second", "third");

    private final Cluster cluster = Cluster.shared();
    private final Team team = cluster.newTeam();
    private final Random random = new Random(SEED);
    private final Findings findings = new Findings();
    private final Semaphore turns = new Semaphore(0);
    private final AtomicInteger completed = new AtomicInteger();
    private List<URI> servers;
    private volatile boolean finished;

    @BeforeEach
    void growToTwoServersAndThreeWorkers() {
        WORKERS.stream().skip(1).forEach(worker -> cluster.launchWorker(worker, Map.of()));
        servers = List.of(team.api().url(), cluster.startServer());
        WORKERS.forEach(cluster::awaitWorker);
    }

    @AfterEach
    void shrinkAgain() {
        cluster.server(servers.getLast()).kill();
        WORKERS.stream().skip(1).forEach(worker -> cluster.worker(worker).kill());
    }

    @Test
    void everyPromiseIsKeptWhileProcessesAreKilled() throws Exception {
        System.out.printf("Soaking with seed %d: %d changes and %d kills%n", SEED, CHANGES, KILLS);
        Instant start = Instant.now();
        var client = new Client(team.api(), servers, findings);
        var checker = new Checker(cluster, WORKERS, team, findings);
        try (var cloud = new Cloud();
                var tools = new Tools(team, client, findings)) {
            var admins = new Admins(team, client, tools, findings, cluster.serve(cloud.module()));
            var faults = new Faults(cluster, servers, WORKERS, cloud, findings, new Random(random.nextLong()));

            soak(admins, tools, faults);

            faults.noteCrashes();
            checker.checkThatAllHasEnded();
            checker.checkWrites(client);
            checker.checkApplies(cloud, admins);
            int recoverable = checker.checkResources(client, cloud, admins);
            checker.checkCalls(tools);
            System.out.printf(
                    """
                    %d changes in %d s, with seed %d
                      Killed: %s
                      Failed, and tried again: %s
                      %d writes acknowledged; %d resources created, %d of them left out of the state
                      %d tool calls arrived; %d were tried after a revoke
                    %s""",
                    completed.get(),
                    Duration.between(start, Instant.now()).toSeconds(),
                    SEED,
                    faults.kills(),
                    admins.failures(),
                    client.receipts().size(),
                    cloud.created().size(),
                    recoverable,
                    tools.arrived().size(),
                    tools.forbidden().size(),
                    findings);

            assertThat(findings.isEmpty())
                    .as("With seed %d:%n%s", SEED, findings)
                    .isTrue();
            assertThat(completed).hasValue(CHANGES);
            assertThat(tools.forbidden()).isNotEmpty();
        }
    }

    private void soak(Admins admins, Tools tools, Faults faults) throws IOException, InterruptedException {
        try (ExecutorService agents = Executors.newVirtualThreadPerTaskExecutor()) {
            try (ExecutorService people = Executors.newFixedThreadPool(ADMINS)) {
                for (int agent = 0; agent < AGENTS; agent++) {
                    Team member = team.join("member");
                    var own = new Random(random.nextLong());
                    agents.execute(noting(() -> tools.keepBusy(member, own, () -> finished)));
                }
                for (int left = CHANGES; left > 0; ) {
                    String name = "app" + left;
                    List<Change> life = life(left);
                    people.execute(noting(() -> live(admins, name, life)));
                    left -= life.size();
                }
                killAmidTheChanges(faults);
            } finally {
                finished = true;
            }
        }
    }

    /** Changes are let in a few at a time, so that the last kill meets as much work as the first. */
    private void killAmidTheChanges(Faults faults) throws IOException, InterruptedException {
        int share = Math.ceilDiv(CHANGES, KILLS);
        try {
            for (int kill = 1; kill <= KILLS && findings.nothingIsStuck(); kill++) {
                await("the changes to keep up")
                        .atMost(Duration.ofMinutes(10))
                        .until(() -> turns.availablePermits() <= share || !findings.nothingIsStuck());
                turns.release(CHANGES * kill / KILLS - CHANGES * (kill - 1) / KILLS);
                faults.strike();
                if (kill % 10 == 0) {
                    System.out.printf("  %d kills, %d changes%n", kill, completed.get());
                }
            }
        } finally {
            turns.release(CHANGES);
        }
    }

    /** An install, up to two updates, and more often than not a destroy. */
    private List<Change> life(int longest) {
        List<Change> life = new ArrayList<>(List.of(Change.INSTALL));
        for (int updates = random.nextInt(3); updates > 0; updates--) {
            life.add(random.nextInt(3) == 0 ? Change.SECOND_THOUGHTS : Change.UPDATE);
        }
        if (random.nextInt(3) > 0) {
            life.add(Change.DESTROY);
        }
        return life.subList(0, Math.min(longest, life.size()));
    }

    private void live(Admins admins, String name, List<Change> life) {
        for (Change change : life) {
            turns.acquireUninterruptibly();
            if (findings.nothingIsStuck()) {
                admins.carryOut(name, change);
                completed.incrementAndGet();
            }
        }
    }

    /** Whoever gives up has waited too long, or was refused what should have worked. The soak then winds down. */
    private Runnable noting(Runnable work) {
        return () -> {
            try {
                work.run();
            } catch (RuntimeException | AssertionError gaveUp) {
                findings.add(Promise.NOTHING_STUCK, gaveUp);
            }
        };
    }
}
