package dev.sepia.e2e.crashes;

import static dev.sepia.e2e.stack.Patience.await;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.activities.fixtures.GitHttpsServer;
import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.SupervisedProcess;
import dev.sepia.e2e.stack.Cluster;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Stack;
import dev.sepia.e2e.stack.Team;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/** A plan whose OpenTofu is downloading a child module, from a server that answers only once it is released. */
final class HeldPlan implements AutoCloseable {
    private final GitHttpsServer git = GitHttpsServer.start(Stack.authority());
    private final CountDownLatch released = new CountDownLatch(1);
    private final Team team;
    private final RunJson run;
    private final Path directory;

    private HeldPlan(Cluster cluster) {
        Object child = git.serve("child.git", Modules.of("""
                resource "terraform_data" "reader" {
                  provisioner "local-exec" {
                    command = "cat ${path.module}/main.tf built.txt"
                  }
                }
                """));
        git.answerWith(exchange -> {
            Uninterruptibles.awaitUninterruptibly(released);
            exchange.getResponseHeaders()
                    .set("Location", exchange.getRequestURI().toString());
            exchange.sendResponseHeaders(302, -1);
        });
        Object url = cluster.serve(Modules.of("module \"child\" { source = \"git::%s\" }".formatted(child)));
        team = cluster.newTeam();
        run = team.run(team.api()
                .post(team.path() + "/install-plans", Team.installBody("held", url, Map.of()))
                .ok("installPlan")
                .get("planRunId")
                .asString());
        directory = cluster.runDirectory(Cluster.WORKER, run);
    }

    /** The Cluster's own worker must be the only one. */
    static HeldPlan start(Cluster cluster) {
        HeldPlan plan = request(cluster);
        plan.awaitDownloads(1);
        return plan;
    }

    /** The same, without the wait for a worker to take it. */
    static HeldPlan request(Cluster cluster) {
        return new HeldPlan(cluster);
    }

    Team team() {
        return team;
    }

    RunJson run() {
        return run;
    }

    Path directory() {
        return directory;
    }

    /** Each attempt at the plan begins one. */
    void awaitDownloads(int count) {
        await("download " + count).until(() -> git.requests().size() >= count);
    }

    /** Kills the OpenTofu that is downloading, and not its worker. */
    void killOpenTofu() {
        new RunDirectory(directory).processes().forEach(SupervisedProcess::kill);
    }

    void release() {
        git.recover();
        released.countDown();
    }

    /** Releases it, and returns the plan as it is offered for review. */
    @CanIgnoreReturnValue
    RunJson finish() {
        release();
        return team.await(run).is("waiting_approval");
    }

    @Override
    public void close() {
        release();
        git.close();
    }
}
