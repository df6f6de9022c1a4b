package dev.sepia.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.activities.fixtures.Programs;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.e2e.stack.Cluster;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Stack;
import dev.sepia.e2e.stack.Team;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** From a Git URL to a Ready binding, beside the bare commands that do the deploying part of it. */
class InstallBenchmark {
    private static final int WARM_UP = Integer.getInteger("bench.warmUpInstalls", 150);
    private static final int ROUNDS = 40;

    @Test
    void dev() {
        compare("sepia dev, file://", DevStack.shared().newTeam(), TestRepository::url);
    }

    @Test
    void serverAndWorker() {
        Cluster cluster = Cluster.shared();
        compare("sepia server and sepia worker, HTTPS", cluster.newTeam(), cluster::serve);
    }

    /** The two take turns, each on a repository that is new to it, so that a busy machine slows both alike. */
    private static void compare(String setting, Team team, Function<TestRepository, Object> serve) {
        var bare = new Samples();
        var tuned = new Samples();
        var sepia = new Samples();
        var applies = new ArrayList<RunJson>();
        for (int round = 0; round < WARM_UP + ROUNDS; round++) {
            String name = "tools" + round;
            String url = serve.apply(Modules.of(Declared.module("https://" + name + ".example.test/mcp")))
                    .toString();
            if (round < WARM_UP) {
                install(team, name, url);
            } else {
                Path folder = Scratch.folder("bare");
                Path other = Scratch.folder("bare");
                bare.time(() -> runBare(folder, url, 100));
                tuned.time(() -> runBare(other, url, 200));
                sepia.time(() -> applies.add(install(team, name, url)));
            }
        }
        assertThat(team.api().list("/interfaces?permission=mcp.invoke&workspaceId=" + team.workspaceId(), "interfaces"))
                .as("every install ended in a Ready binding")
                .hasSize(WARM_UP + ROUNDS);
        System.out.printf(
                """

                Git URL to Ready binding (%s)
                  bare git and tofu   median %4.0f ms   90th percentile %4.0f ms
                  Sepia               median %4.0f ms   90th percentile %4.0f ms   %.2f x bare
                """,
                setting,
                bare.median(),
                bare.percentile(90),
                sepia.median(),
                sepia.percentile(90),
                sepia.median() / bare.median());
        System.out.printf(
                "  bare, with the GOGC that Sepia gives OpenTofu: median %.0f ms, Sepia %.2f x that%n",
                tuned.median(), sepia.median() / tuned.median());
        printSteps(team, applies);
        var made = new AtomicInteger();
        Runnable another = () -> {
            String name = "more" + made.incrementAndGet();
            install(
                    team,
                    name,
                    serve.apply(Modules.of(Declared.module("https://" + name + ".example.test/mcp")))
                            .toString());
        };
        System.out.printf(
                "  four clients finish %.1f installs a second%n",
                Samples.inTurns(4, another).getFirst().perSecond());
    }

    /** Where the time goes, by the Runs' own records. */
    private static void printSteps(Team team, List<RunJson> applies) {
        var steps = new LinkedHashMap<String, Samples>();
        for (RunJson apply : applies) {
            RunJson plan = team.run(apply.text("planRunId"));
            Instant last = Instant.parse(plan.text("createdAt"));
            for (JsonNode step :
                    Iterables.concat(plan.json().get("steps"), apply.json().get("steps"))) {
                String name = step.get("name").asString();
                Instant started = Instant.parse(step.get("startedAt").asString());
                steps.computeIfAbsent("(wait for " + name + ")", _ -> new Samples())
                        .add(Duration.between(last, started));
                last = Instant.parse(step.get("finishedAt").asString());
                steps.computeIfAbsent(name, _ -> new Samples()).add(Duration.between(started, last));
            }
        }
        steps.forEach((name, times) -> System.out.printf("    %5.1f ms  %s%n", times.median(), name));
    }

    @CanIgnoreReturnValue
    private static RunJson install(Team team, String name, String url) {
        String plan = team.api()
                .post(
                        team.path() + "/install-plans" + Team.WAIT,
                        Team.installBody(name, url, Map.of("installConfig", Declared.config(1))))
                .ok("installPlan")
                .get("planRunId")
                .asString();
        team.api().post("/runs/" + plan + "/approve").ok();
        return team.post("/runs/" + plan + "/apply", Map.of()).isComplete();
    }

    /** Go's own GOGC is 100. */
    private static void runBare(Path folder, String url, int gogc) {
        Programs.run(
                folder, "env", "GIT_SSL_CAINFO=" + Stack.authority().pemFile(), "git", "clone", "--quiet", url, ".");
        for (String command : List.of("init", "plan -out=plan", "show -json plan", "apply plan", "output -json")) {
            Programs.run(
                    folder, "env", "GOGC=%d tofu %s".formatted(gogc, command).split(" "));
        }
    }
}
