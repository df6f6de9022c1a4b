package dev.sepia.e2e.crashes;

import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.activities.fixtures.Programs;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Cluster;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An apply that has created its first resource, and stays in the second one's provisioner until it is released. */
record HeldApply(Team team, RunJson run, Path directory) {
    static final String FIRST = "terraform_data.first";
    static final String SECOND = "terraform_data.second";

    static final String MODULE = """
            variable "edition" { default = null }

            resource "terraform_data" "first" {
              triggers_replace = var.edition
            }

            resource "terraform_data" "second" {
              triggers_replace = terraform_data.first.id

              provisioner "local-exec" {
                command = "echo waiting; until [ -e release ]; do sleep 0.2; done; . ./release"
              }
            }

            output "second" {
              value = terraform_data.second.id
            }
            """;

    /** Installs the module in a new Workspace. The Cluster's own worker must be the only one. */
    static HeldApply start(Cluster cluster) {
        Team team = cluster.newTeam();
        return start(cluster, team, team.planInstall("held", cluster.serve(Modules.of(MODULE))));
    }

    static HeldApply start(Cluster cluster, Team team, RunJson plan) {
        RunJson apply = team.startApply(plan);
        await("the provisioner").until(() -> team.log(apply).contains("(local-exec): waiting"));
        return new HeldApply(team, apply, cluster.runDirectory(Cluster.WORKER, plan));
    }

    void release() throws IOException {
        release("true");
    }

    void release(String lastCommand) throws IOException {
        Path draft = Files.writeString(directory.resolve("work/source/draft"), lastCommand);
        Files.move(draft, draft.resolveSibling("release"), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Lets OpenTofu finish, whether or not a worker is there to see it. */
    void releaseAndAwaitOpenTofu() throws IOException {
        release();
        await("OpenTofu's exit").until(() -> Files.exists(directory.resolve("processes/apply/exit")));
    }

    /** As a power cut would: OpenTofu, its sandbox and its supervisor. */
    void killOpenTofu() throws IOException {
        ProcessHandle supervisor = supervisor();
        List<ProcessHandle> below = supervisor.descendants().toList();
        supervisor.destroyForcibly();
        below.forEach(ProcessHandle::destroyForcibly);
    }

    /** Makes OpenTofu deaf to a polite stop. */
    void freezeOpenTofu() throws IOException {
        ProcessHandle openTofu = supervisor()
                .descendants()
                .filter(process -> process.info().command().orElse("").endsWith("/tofu"))
                .findFirst()
                .orElseThrow();
        Programs.run(directory, "sh", "-c", "kill -STOP " + openTofu.pid());
    }

    /** Saves the first resource in the state file, as OpenTofu does by itself only once in 20 seconds. */
    void checkpoint() throws IOException {
        Path file = directory.resolve("work/terraform.tfstate");
        String id = Pattern.compile("\\[id=(.*)]")
                .matcher(team.log(run))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        var state = (ObjectNode) Json.MAPPER.readTree(file);
        state.withArrayProperty("resources").add(Json.MAPPER.readTree("""
                {"mode": "managed", "type": "terraform_data", "name": "first",
                 "provider": "provider[\\"terraform.io/builtin/terraform\\"]",
                 "instances": [{"schema_version": 0, "attributes": {"id": "%s"}}]}""".formatted(id)));
        Files.writeString(file, state.toString());
    }

    RunJson now() {
        return team.run(run.id());
    }

    Reply post(String action, Map<String, ?> body) {
        return team.api().post(run.path() + "/" + action, body);
    }

    @CanIgnoreReturnValue
    RunJson awaitError(String code) {
        return await(code)
                .until(
                        this::now,
                        seen -> seen.json().path("errorCode").asString("").equals(code));
    }

    /** A directory goes only once its state is in the ledger. */
    @CanIgnoreReturnValue
    RunJson awaitDelivery() {
        await("the removal of " + directory).until(() -> Files.notExists(directory));
        return team.await(run);
    }

    /** Both resources are in the one StateVersion, and the log shows one apply, whole. */
    void assertAppliedOnce() {
        RunJson ended = awaitDelivery().isComplete();
        assertThat(ended.json().has("recovery")).isFalse();
        assertThat(stateKinds()).containsExactly("applied");
        assertThat(ids()).containsOnlyKeys(FIRST, SECOND);
        assertThat(team.outputs(run.capsuleId()).get("second").asString()).isEqualTo(ids().get(SECOND));
        assertThat(team.capsule(run.capsuleId()).get("status").asString()).isEqualTo("active");
        assertThat(team.log(run))
                .containsOnlyOnce(FIRST + ": Creating")
                .containsOnlyOnce(SECOND + ": Creating")
                .containsOnlyOnce("Apply complete")
                .contains(ids().values());
    }

    /** Newest first. */
    List<JsonNode> stateVersions() {
        return team.api().list("/capsules/" + run.capsuleId() + "/state-versions", "stateVersions");
    }

    List<String> stateKinds() {
        return stateVersions().stream()
                .map(version -> version.get("kind").asString())
                .toList();
    }

    /** The id of each resource in the Capsule's current state. */
    Map<String, String> ids() {
        return idsIn(team.state(run.capsuleId()));
    }

    static Map<String, String> idsIn(JsonNode state) {
        return state.get("resources")
                .valueStream()
                .collect(Collectors.toMap(
                        resource -> "terraform_data." + resource.get("name").asString(),
                        resource -> resource.at("/instances/0/attributes/id").asString()));
    }

    /** @param list unrecorded or inFlight */
    static List<String> recovery(RunJson run, String list) {
        return run.json().required("recovery").get(list).findValuesAsString("address");
    }

    static Map<String, ?> imports(String address, String id) {
        return Map.of("imports", List.of(Map.of("address", address, "id", id)));
    }

    private ProcessHandle supervisor() throws IOException {
        String pid = Files.readString(directory.resolve("processes/apply/pid")).strip();
        return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
    }
}
