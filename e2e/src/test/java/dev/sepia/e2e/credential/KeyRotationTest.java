package dev.sepia.e2e.credential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.SepiaProcess;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** An operator replaces the sealing key, and forgets to restart a process before dropping the old one. */
class KeyRotationTest {
    @Test
    void everythingOpensWithTheNewKeyAloneAndNothingMoreIsSealedWithTheOld() throws Exception {
        Path data = Scratch.folder("data");
        Path keyset = data.resolve("keyset.json");
        Team team;
        RunJson waiting;
        try (DevStack stale = DevStack.start(data, Map.of())) {
            team = stale.newTeam();
            var connections = new Connections(team);
            String cloud = connections.storeEnvironment(Map.of("TF_VAR_greeting", "a sealed greeting"));
            waiting = team.planInstall("app", Modules.of(Modules.GREETER).url(), Connections.binding(cloud));
            JsonNode oldKey = Json.MAPPER.readTree(keyset).get("primaryKeyId");

            var sepia = new Cli(team);
            sepia.ok("keyset", "rotate", keyset);
            assertThat(sepia.run("keyset", "prune", keyset).err()).contains("not promoted");
            sepia.ok("keyset", "promote", keyset);
            SepiaProcess prune = SepiaProcess.start(serverSettings(stale), "keyset", "prune", keyset.toString());
            assertThat(prune.awaitExit()).as(prune::output).isZero();

            assertThat(Json.MAPPER.readTree(keyset).findValues("keyId"))
                    .hasSize(1)
                    .doesNotContain(oldKey);
            assertThat(connections
                            .post(Map.of("values", Map.of("LATE", "a value")))
                            .refused(409))
                    .contains("Restart");
        }

        try (DevStack restarted = DevStack.start(data, Map.of())) {
            Api api = restarted.operator();
            var again = new Team(api, team.workspaceId(), team.principalId(), api);
            again.apply(waiting).isComplete();
            assertThat(again.state(waiting.capsuleId()).toString()).contains("a sealed greeting");
        }
    }

    private static Map<String, String> serverSettings(DevStack stack) throws IOException, SQLException {
        try (Connection database = stack.database()) {
            return Map.of(
                    "SEPIA_TEMPORAL_ADDRESS",
                    Json.MAPPER
                            .readTree(stack.data().resolve("client.json"))
                            .get("temporal")
                            .asString(),
                    "SEPIA_DATABASE_URL",
                    database.getMetaData().getURL(),
                    "SEPIA_DATABASE_PASSWORD",
                    Files.readString(stack.data().resolve("postgres/password")));
        }
    }
}
