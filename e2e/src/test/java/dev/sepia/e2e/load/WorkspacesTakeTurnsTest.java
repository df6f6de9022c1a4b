package dev.sepia.e2e.load;

import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.GitHttpsServer;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Stack;
import dev.sepia.e2e.stack.Team;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class WorkspacesTakeTurnsTest {
    private static final int PROCESSES = 8;
    private static final int BACKLOG = 24;

    private final DevStack stack = DevStack.shared();
    private final CopyOnWriteArrayList<String> fetched = new CopyOnWriteArrayList<>();
    private final Semaphore answers = new Semaphore(0);

    @Test
    void aWorkerKeepsToItsSizeAndOneWorkspacesBacklogDoesNotHoldUpAnother() {
        Team busy = stack.newTeam();
        try (var git = GitHttpsServer.start(Stack.authority())) {
            String base = git.serve("x.git", Modules.of("")).toString().replace("x.git", "");
            git.answerWith(exchange -> {
                if (fetched.addIfAbsent(exchange.getRequestURI().getPath().split("/", -1)[1])) {
                    answers.acquireUninterruptibly();
                }
                exchange.sendResponseHeaders(404, -1);
            });
            List<String> plans = new ArrayList<>();
            try {
                for (int index = 0; index < PROCESSES + BACKLOG; index++) {
                    plans.add(queue(busy, base, "busy" + index));
                }
                awaitFetches(PROCESSES);
                plans.add(queue(stack.newTeam(), base, "quiet"));
                assertThat(fetched).hasSize(PROCESSES);

                while (!fetched.contains("quiet")) {
                    int before = fetched.size();
                    answers.release();
                    awaitFetches(before + 1);
                }
                assertThat(fetched.indexOf("quiet") - PROCESSES)
                        .as("steps of the backlog that went first")
                        .isLessThan(BACKLOG / 3);
            } finally {
                answers.release(2 * BACKLOG);
            }
            plans.forEach(plan -> busy.await(busy.run(plan)).is("failed"));
        }
    }

    /** Returns once Temporal holds the plan's first step. */
    private String queue(Team team, String base, String name) {
        String plan = team.api()
                .post(team.path() + "/install-plans", Team.installBody(name, base + name, Map.of()))
                .ok("installPlan")
                .get("planRunId")
                .asString();
        await().pollInterval(Duration.ofMillis(20))
                .ignoreExceptions()
                .until(() -> stack.history(plan).contains("ACTIVITY_TASK_SCHEDULED"));
        return plan;
    }

    private void awaitFetches(int count) {
        await().until(() -> fetched.size() >= count);
    }
}
