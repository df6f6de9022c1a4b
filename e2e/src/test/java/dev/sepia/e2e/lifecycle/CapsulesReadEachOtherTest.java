package dev.sepia.e2e.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CyclicBarrier;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** One Capsule's Outputs become another's variables or remote state. */
class CapsulesReadEachOtherTest {
    private static final String NETWORK = """
            variable "zone" { default = "north" }
            variable "note" { default = "" }
            resource "terraform_data" "inner" { input = "only-in-a-resource" }
            output "zone" { value = var.zone }
            output "note" { value = var.note }
            output "subnets" { value = toset(["a", "b"]) }
            output "password" {
              value     = "correct-horse-battery"
              sensitive = true
            }
            """;
    private static final String READER = """
            data "terraform_remote_state" "network" {
              backend = "local"
              config  = { path = ".sepia/remote-state/network.tfstate" }
            }
            resource "terraform_data" "subnet" {
              for_each = data.terraform_remote_state.network.outputs.subnets
              input    = data.terraform_remote_state.network.outputs.zone
            }
            output "zone" { value = data.terraform_remote_state.network.outputs.zone }
            output "file" { value = jsondecode(file(".sepia/remote-state/network.tfstate")) }
            """;

    private final Team team = DevStack.shared().newTeam();
    private final Cli cli = new Cli(team);
    private final Object greeter = Modules.of(Modules.GREETER).url();

    @Test
    void aProducersChangeMarksItsConsumerStaleAndReachesItOnlyThroughANewPlan() {
        String network = installNetwork();
        cli.ok("install", greeter, "--name", "app", "--from", "greeting=network.zone", "--yes");
        String app = cli.json("capsules", "show", "app").at("/capsule/id").asString();
        assertThat(greeting(app)).isEqualTo("north");
        String firstState = team.capsule(app).get("currentStateVersionId").asString();
        assertThat(cli.ok("dependencies", "list")).containsPattern("app\tnetwork\tgreeting=zone");

        RunJson waiting = team.plan(app, Map.of());
        team.update(network, Map.of("variables", Map.of("note", "an Output that nobody reads")));
        assertThat(status(app)).isEqualTo("active");
        team.api().post(waiting.path() + "/approve").ok();

        team.update(network, Map.of("variables", Map.of("zone", "south")));
        assertThat(team.capsule(app).get("staleReasons").toString()).contains("current Outputs of network");
        assertThat(team.api().post(waiting.path() + "/apply").refused(409)).contains("dependency outputs changed");
        assertThat(greeting(app)).isEqualTo("north");
        JsonNode graph = team.api().get(team.path() + "/graph").ok();
        assertThat(graph.get("nodes").findValuesAsString("status")).containsExactly("active", "stale");
        assertThat(graph.at("/edges/0/producerCapsuleId").asString()).isEqualTo(network);

        assertThat(team.plan(app, Map.of("variables", Map.of("greeting", "mine")))
                        .failure())
                .contains("A Dependency sets greeting");
        team.update(app, Map.of());
        assertThat(List.of(greeting(app), status(app))).containsExactly("south", "active");

        RunJson rollback = team.post("/state-versions/" + firstState + "/rollback-plan", Map.of());
        assertThat(rollback.json().get("planResources"))
                .as("a rollback reads the producer as it is now")
                .isEmpty();

        assertThat(team.api().post("/capsules/" + network + "/destroy-plan").refused(409))
                .contains("read by app");
        cli.ok("dependencies", "remove", "app", "network");
        assertThat(team.plan(app, Map.of()).json().get("planResources"))
                .as("the last value stays")
                .isEmpty();

        RunJson destroy = team.post("/capsules/" + network + "/destroy-plan", Map.of());
        team.api().post(destroy.path() + "/approve").ok();
        cli.ok("dependencies", "add", "app", "--from", "greeting=network.note");
        assertThat(status(app)).isEqualTo("stale");
        assertThat(team.api().post(destroy.path() + "/apply").refused(409)).contains("read by app");
        team.destroy(app);
        team.post(destroy.path() + "/apply", Map.of()).isComplete();
    }

    @Test
    void remoteStateHoldsTheNonSensitiveOutputsWithTheirTypesAndNothingElse() {
        String network = installNetwork();
        Map<String, ?> dependency = Map.of("producerCapsuleId", network, "mode", "remote_state");
        String reader = team.install("reader", Modules.of(READER).url(), Map.of("dependencies", List.of(dependency)))
                .capsuleId();

        JsonNode file = team.outputs(reader).get("file");
        assertThat(file.get("outputs").propertyNames()).containsExactlyInAnyOrder("zone", "note", "subnets");
        assertThat(file.get("resources")).isEmpty();
        assertThat(team.state(reader).toString()).doesNotContain("correct-horse-battery", "only-in-a-resource");

        team.update(network, Map.of("variables", Map.of("zone", "south")));
        assertThat(status(reader)).isEqualTo("stale");
        RunJson drift =
                team.post("/capsules/" + reader + "/drift-check", Map.of()).isComplete();
        assertThat(team.api().get(drift.path() + "/diff").text() + team.log(drift))
                .as("a drift check looks at what was deployed")
                .doesNotContain("south");
        team.update(reader, Map.of());
        assertThat(team.outputs(reader).get("zone").asString()).isEqualTo("south");
    }

    @Test
    void anOutputThatCannotBeUsedStopsThePlanAndSaysWhy() {
        RunJson network = team.planInstall("network", Modules.of(NETWORK).url());
        Function<Map<String, ?>, RunJson> plan = output ->
                team.planInstall("app", greeter, Map.of("dependencies", List.of(feeding(network.capsuleId(), output))));

        RunJson early = plan.apply(Map.of("from", "zone"));
        assertThat(early.failure()).contains("network has no finished apply");
        team.apply(network).isComplete();
        team.retry(early).is("waiting_approval");

        assertThat(plan.apply(Map.of("from", "password")).failure()).contains("is marked sensitive");
        assertThat(plan.apply(Map.of("from", "absent")).failure()).contains("absent of network does not exist");
        assertThat(plan.apply(Map.of("from", "zone", "type", "number")).failure())
                .contains("not of the type number");
        assertThat(plan.apply(Map.of("from", "zone", "to", "greting")).failure())
                .contains("declares no variable greting");
        RunJson optional = team.apply(plan.apply(Map.of("from", "absent", "required", false)))
                .isComplete();
        assertThat(greeting(optional.capsuleId())).isEqualTo("hello");
    }

    @Test
    void aMemberCannotFeedAPrivilegedCapsule() {
        Team member = team.join("member");
        String network = installNetwork();
        String app = team.install(
                        "app",
                        "",
                        Map.of(
                                "source", Map.of("url", greeter, "ref", "main"),
                                "installConfig",
                                        Map.of("runnerProfile", "sandbox-open", "allowedRefs", List.of("main")),
                                "dependencies", List.of(feeding(network, Map.of("from", "zone")))))
                .capsuleId();
        member.api()
                .post(
                        "/capsules/" + app + "/dependencies",
                        Map.of("producerCapsuleId", network, "mode", "remote_state"))
                .refused(403);
        member.plan(app, Map.of()).is("waiting_approval");

        team.apply(member.plan(network, Map.of("variables", Map.of("zone", "chosen-by-a-member"))))
                .isComplete();

        RunJson refused = member.plan(app, Map.of());
        assertThat(refused.failure()).contains("The Outputs of network would change its inputs", "Ask an admin");
        assertThat(team.log(refused)).as("OpenTofu never started").isEmpty();
        RunJson destroy =
                member.post("/capsules/" + app + "/destroy-plan", Map.of()).is("waiting_approval");
        assertThat(team.api().get(destroy.path() + "/diff").text())
                .contains("north")
                .doesNotContain("chosen-by");
        team.update(app, Map.of());
        member.plan(app, Map.of()).is("waiting_approval");
    }

    @Test
    void requestsThatWouldCloseARingTogetherLeaveItOpen() {
        for (int size : List.of(1, 2, 2, 2, 3, 3, 6)) {
            List<String> ring = Stream.generate(() -> prepare(team)).limit(size).toList();
            var together = new CyclicBarrier(size);

            List<Reply> replies = IntStream.range(0, size)
                    .boxed()
                    .gather(Gatherers.mapConcurrent(size, at -> {
                        assertThatCode(together::await).doesNotThrowAnyException();
                        return declare(ring.get(at), feeding(ring.get((at + 1) % size), Map.of()));
                    }))
                    .toList();

            assertThat(replies)
                    .filteredOn(reply -> reply.status() != 201)
                    .singleElement()
                    .satisfies(reply ->
                            assertThat(reply.refused(409).split(" reads ")).hasSize(size + 1));
        }
        assertThat(team.api().list(team.path() + "/graph?limit=5", "edges")).hasSize(12);
    }

    @Test
    void aDeclarationThatCannotWorkIsRefused() {
        String consumer = prepare(team);
        String producer = prepare(team);
        String foreign = prepare(DevStack.shared().newTeam());

        assertThat(declare(consumer, feeding(foreign, Map.of())).refused(404)).contains("consumer's Workspace");
        assertThat(declare(consumer, Map.of("producerCapsuleId", producer)).refused(400))
                .contains("at least one Output");
        assertThat(declare(consumer, feeding(producer, Map.of("to", "two words")))
                        .refused(400))
                .contains("greeting.to");
        declare(consumer, Map.of("producerCapsuleId", producer, "mode", "published_output"))
                .refused(400);
        JsonNode declared = declare(consumer, feeding(producer, Map.of())).ok("dependency");
        assertThat(declare(consumer, feeding(prepare(team), Map.of())).refused(409))
                .contains("the variable greeting");

        assertThat(team.api().get("/capsules/" + producer + "/dependencies").ok("asProducer"))
                .containsExactly(declared);
        assertThat(team.api().delete("/capsules/" + producer).refused(409)).contains("Outputs are read by");
        team.api().delete("/capsules/" + consumer).ok();
        team.api().delete("/capsules/" + producer).ok();
        assertThat(declare(prepare(team), feeding(producer, Map.of())).refused(409))
                .contains("is destroyed");
    }

    private static Map<String, ?> feeding(String producer, Map<String, ?> greeting) {
        return Map.of("producerCapsuleId", producer, "outputs", Map.of("greeting", greeting));
    }

    private Reply declare(String consumer, Map<String, ?> body) {
        return team.api().post("/capsules/" + consumer + "/dependencies", body);
    }

    private String prepare(Team owner) {
        return owner.api()
                .post(
                        owner.path() + "/capsules",
                        Team.installBody(UUID.randomUUID().toString(), greeter, Map.of()))
                .ok("capsule")
                .get("id")
                .asString();
    }

    private String installNetwork() {
        return team.install("network", Modules.of(NETWORK).url(), Map.of()).capsuleId();
    }

    private String greeting(String capsule) {
        return team.outputs(capsule).get("greeting").asString();
    }

    private String status(String capsule) {
        return team.capsule(capsule).get("status").asString();
    }
}
