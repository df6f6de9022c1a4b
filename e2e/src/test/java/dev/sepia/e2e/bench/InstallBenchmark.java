package dev.sepia.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.Programs;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Team;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** From a Git URL to a Ready binding, beside the bare commands that do the deploying part of it. Run by {@code ./sepia bench}. */
class InstallBenchmark {
    private static final int WARM_UP = Integer.getInteger("bench.warmUp", 60);
    private static final int ROUNDS = Integer.getInteger("bench.rounds", 40);

    private static final JsonNode CONFIG = Json.MAPPER.readTree("""
            {"interfaceBlueprints": [{"key": "tools", "name": "tools",
              "spec": {"type": "mcp.server", "version": "2025-11-25", "document": {"transport": "streamable-http"},
                "inputs": {"endpoint": {"source": "capsule_output", "outputName": "mcp_url"}},
                "access": {"visibility": "workspace"}},
              "bindings": [{"key": "installer", "subject": {"source": "installing_principal"},
                "permissions": ["mcp.invoke"], "delivery": {"type": "none"}}]}]}""");

    private final Team team = DevStack.shared().newTeam();

    /** The two take turns, each on a repository that is new to it, so that a busy machine slows both alike. */
    @Test
    void gitUrlToReadyBinding() {
        var bare = new Samples();
        var sepia = new Samples();
        for (int round = -WARM_UP; round < ROUNDS; round++) {
            String name = "tools" + (round + WARM_UP);
            String url = Modules.of(module(round)).url().toString();
            if (round < 0) {
                install(name, url);
            } else {
                Path folder = Scratch.folder("bare");
                bare.time(() -> runBare(folder, url));
                sepia.time(() -> install(name, url));
            }
        }

        assertThat(team.api().list("/interfaces?permission=mcp.invoke&workspaceId=" + team.workspaceId(), "interfaces"))
                .as("every install ended in a Ready binding")
                .hasSize(WARM_UP + ROUNDS);
        System.out.printf(
                """

                Git URL to Ready binding (%d rounds after %d to warm up, %d cores)
                  bare git and tofu   median %4.0f ms   90th percentile %4.0f ms
                  sepia dev           median %4.0f ms   90th percentile %4.0f ms   %.2f x bare
                """,
                ROUNDS,
                WARM_UP,
                Runtime.getRuntime().availableProcessors(),
                bare.median(),
                bare.percentile(90),
                sepia.median(),
                sepia.percentile(90),
                sepia.median() / bare.median());
    }

    private void install(String name, String url) {
        Api api = team.api();
        String plan = api.post(
                        team.path() + "/install-plans" + Team.WAIT,
                        Team.installBody(name, url, Map.of("installConfig", CONFIG)))
                .ok("installPlan")
                .get("planRunId")
                .asString();
        api.post("/runs/" + plan + "/approve").ok();
        team.post("/runs/" + plan + "/apply", Map.of()).isComplete();
    }

    private static void runBare(Path folder, String url) {
        Programs.run(folder, "git", "clone", "--quiet", url, ".");
        for (String command : List.of("init", "plan -out=plan", "show -json plan", "apply plan", "output -json")) {
            Programs.run(folder, "tofu", command.split(" "));
        }
    }

    private static String module(int round) {
        return """
            resource "terraform_data" "server" {
              input = "https://tools.example.test/%d/mcp"
            }
            output "mcp_url" {
              value = terraform_data.server.output
            }
            """.formatted(round);
    }
}
