package dev.sepia.e2e.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.sepia.cli.dev.LocalTemporal;
import dev.sepia.core.json.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;

/** What can be known of the Compose deployment without a Docker engine. */
class DeploymentFilesTest {
    private final JsonNode compose = yaml("../docker-compose.yml");

    @Test
    void onlyTheServerAndTemporalsUiPublishAPortAndOnlyToThisMachine() {
        assertThat(compose.get("services").findValues("ports").stream()
                        .flatMap(JsonNode::valueStream)
                        .map(JsonNode::asString))
                .containsExactlyInAnyOrder("127.0.0.1:8080:8080", "127.0.0.1:8233:8080");
        assertThat(compose.at("/networks/private/internal").asBoolean()).isTrue();
        assertThat(List.of("postgres", "temporal", "temporal-postgres"))
                .allSatisfy(name -> assertThat(
                                compose.at("/services/" + name + "/networks").toString())
                        .isEqualTo("[\"private\"]"));
    }

    @Test
    void noSecretHasADefault() {
        assertThat(compose.findValues("environment").stream()
                        .flatMap(JsonNode::propertyStream)
                        .filter(variable -> variable.getKey().matches(".*(PASSWORD|PWD|SECRET|KEY)")))
                .isNotEmpty()
                .allSatisfy(
                        variable -> assertThat(variable.getValue().asString()).matches("\\$\\{\\w+:\\?.*}"));
    }

    @Test
    void temporalIsConfiguredAsTheOneThatTheStoriesRunOn() {
        String option = "--dynamic-config-value=";
        assertThat(yaml("../deploy/temporal.yaml")
                        .propertyStream()
                        .map(entry ->
                                option + entry.getKey() + "=" + entry.getValue().at("/0/value")))
                .containsExactlyInAnyOrderElementsOf(LocalTemporal.SETTINGS.stream()
                        .filter(each -> each.startsWith(option))
                        .toList());
    }

    @Test
    void workersOnOneVolumeGetADirectoryEachAndAReplacementGetsTheFreeOne(@TempDir Path volume) throws Exception {
        Path sepia =
                Files.writeString(volume.resolve("sepia"), "#!/bin/sh\necho \"$SEPIA_WORKER_DIRECTORY\"\nread -r _\n");
        Files.setPosixFilePermissions(sepia, PosixFilePermissions.fromString("rwx------"));
        Process first = worker(volume, "worker-1");
        Process second = worker(volume, "worker-2");

        first.getOutputStream().close();
        first.waitFor();

        worker(volume, "worker-1").destroy();
        second.destroy();
    }

    private static Process worker(Path volume, String expectedDirectory) throws IOException {
        var builder = new ProcessBuilder("../deploy/worker.sh", volume.toString());
        builder.environment().merge("PATH", volume.toString(), (path, first) -> first + ":" + path);
        Process worker = builder.start();
        assertThat(worker.inputReader().readLine())
                .isEqualTo(volume.resolve(expectedDirectory).toString());
        return worker;
    }

    private static JsonNode yaml(String path) {
        return Json.MAPPER.valueToTree(new Yaml().load(contentOf(new File(path))));
    }
}
