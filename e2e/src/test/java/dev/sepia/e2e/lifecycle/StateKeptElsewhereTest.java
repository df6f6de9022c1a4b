package dev.sepia.e2e.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sepia.activities.fixtures.Programs;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A module that has kept its state somewhere else never starts from nothing by accident, and its state stays in Sepia. */
class StateKeptElsewhereTest {
    private static final String ENCRYPTION = """
            terraform {
              encryption {
                key_provider "pbkdf2" "key" { passphrase = "a long enough passphrase" }
                method "aes_gcm" "aes" { keys = key_provider.pbkdf2.key }
                state { method = method.aes_gcm.aes }
              }
            }
            """;
    private static final String STATE = """
            {"version":4,"terraform_version":"1.6.0","serial":7,"lineage":"5f0c1d52-3f0e-4c57-9d39-0a41c6f0b001","outputs":{},
             "resources":[{"mode":"managed","type":"terraform_data","name":"greeting",
               "provider":"provider[\\"terraform.io/builtin/terraform\\"]",
               "instances":[{"schema_version":0,"attributes":{"id":"made-before-sepia","triggers_replace":null,
                 "input":{"value":"hello","type":"string"},"output":{"value":"hello","type":"string"}}}]}]}
            """;

    private final Team team = DevStack.shared().newTeam();
    private final AtomicInteger requests = new AtomicInteger();
    private HttpServer backend;

    @BeforeEach
    void startTheModulesOwnBackend() throws IOException {
        backend = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        backend.createContext("/", exchange -> {
            requests.incrementAndGet();
            exchange.sendResponseHeaders(404, -1);
        });
        backend.start();
    }

    @AfterEach
    void itWasNeverAsked() {
        backend.stop(0);
        assertThat(requests).hasValue(0);
    }

    static Stream<Arguments> signs() {
        String http = "terraform {\n  backend \"http\" { address = \"http://HOST/state\" }\n}\n";
        String cloud = "terraform {\n  cloud {\n    hostname = \"HOST\"\n    organization = \"team\"\n  }\n}\n";
        return Stream.of(
                Arguments.of("backend.tf", http),
                Arguments.of(
                        "backend.tf.json",
                        "{\"terraform\":{\"backend\":{\"http\":{\"address\":\"http://HOST/state\"}}}}"),
                Arguments.of("cloud.tofu", cloud),
                Arguments.of("zz_override.tf", http),
                Arguments.of("encryption.tf", ENCRYPTION),
                Arguments.of("terraform.tfstate", STATE));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("signs")
    void theInstallIsRefusedUntilItsStateIsImported(String file, String content) {
        Object url = moduleWith(file, content);
        RunJson refused = team.planInstall("imported", url);
        assertThat(refused.failure()).contains(file, "Import its state", "startEmpty");

        team.api()
                .post("/capsules/" + refused.capsuleId() + "/state-versions", STATE)
                .ok();
        RunJson plan = team.retry(refused);
        assertThat(plan.json().get("planResources")).as("%s", plan).isEmpty();
        team.apply(plan).isComplete();
        assertThat(idOfGreeting(refused.capsuleId())).isEqualTo("made-before-sepia");
    }

    @Test
    void theInstallerMayChooseToStartEmpty() {
        Object url = moduleWith("terraform.tfstate", STATE);

        RunJson empty = team.install("empty", url, Map.of("installConfig", Map.of("startEmpty", true)));
        assertThat(idOfGreeting(empty.capsuleId())).isNotBlank().isNotEqualTo("made-before-sepia");
    }

    @Test
    void anOwnerTakesTheStateOutAgainAndOpenTofuCarriesOnFromIt() throws IOException {
        TestRepository repository = Modules.of(Modules.GREETER);
        String capsule = team.install("greeter", repository.url(), Map.of()).capsuleId();
        Path exported = repository.directory().resolve("terraform.tfstate");

        new Cli(team.join("admin")).run("state", "export", "greeter").exits(4);
        new Cli(team).ok("state", "export", "greeter", "-o", exported);

        String tofu = Path.of(System.getenv("SEPIA_TOOLCHAIN"), "bin", "tofu").toString();
        assertThat(Programs.run(repository.directory(), tofu, "plan", "-no-color"))
                .contains("No changes.");

        String versions = "/capsules/" + capsule + "/state-versions";
        RunJson waiting = team.plan(capsule, Map.of());
        assertThat(team.api().post(versions, STATE).refused(409)).contains("another lineage");
        assertThat(team.api().post(versions, STATE.substring(0, 100)).refused(400))
                .contains("not a usable state");
        team.api()
                .post(versions, "\uFEFF" + Files.readString(exported).replace("\n", "\r\n"))
                .ok();
        assertThat(team.api().post(waiting.path() + "/approve").refused(409)).contains("its state changed");
        assertThat(team.api().list(versions, "stateVersions"))
                .extracting(version -> version.get("kind").asString())
                .containsExactly("imported", "applied");

        Files.writeString(exported, "\uFEFF" + Files.readString(exported), StandardCharsets.UTF_16LE);
        new Cli(team).ok("state", "import", "greeter", exported);
        assertThat(team.plan(capsule, Map.of()).is("waiting_approval").json().get("planResources"))
                .isEmpty();
    }

    @Test
    void anExportThatFailsHalfwayLeavesNoFileThatLooksWhole() throws SQLException {
        String capsule = team.install("greeter", Modules.of(Modules.GREETER).url(), Map.of())
                .capsuleId();
        String version = team.api()
                .post(
                        "/capsules/" + capsule + "/state-versions?force=true",
                        STATE.replace("hello", "x".repeat(400_000)))
                .ok("stateVersion")
                .get("id")
                .asString();
        try (var database = DevStack.shared().database();
                var loseTheEnd = database.prepareStatement(
                        "delete from sealed_chunk where name = ? and last and position > 0")) {
            loseTheEnd.setString(1, "state/" + version);
            assertThat(loseTheEnd.executeUpdate()).isOne();
        }
        Path folder = Scratch.folder("export");

        new Cli(team)
                .run("state", "export", "greeter", "-o", folder.resolve("state.json"))
                .exits(5);

        assertThat(folder).isEmptyDirectory();
    }

    private Object moduleWith(String file, String content) {
        TestRepository repository = Modules.of(Modules.GREETER);
        repository
                .write(
                        file,
                        content.replace(
                                "HOST", "127.0.0.1:" + backend.getAddress().getPort()))
                .commit();
        return repository.url();
    }

    private String idOfGreeting(String capsule) {
        return team.state(capsule).at("/resources/0/instances/0/attributes/id").asString();
    }
}
