package dev.sepia.e2e.operation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.Programs;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.SepiaProcess;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Everything is lost but a dump and the keyset. The commands are those of docs/production.md. */
class BackupTest extends Installation {
    private final Path directory = Scratch.folder("backup");

    @Test
    void aRestoreServesTheSameToolsPlansNoChangesAndAppliesThePlanThatWaited() throws Exception {
        try (var server = CountingMcpServer.overTls()) {
            String counter = installCounter(server).capsuleId();
            JsonNode tools = listTools();
            RunJson waiting = planGreeter("greeter").is("waiting_approval");
            Programs.run(directory, "pg_dump", "--format=custom", "--file=sepia.dump", database());

            CLUSTER.loseEverything();
            Programs.run(
                    directory,
                    "pg_restore",
                    "--no-owner",
                    "--single-transaction",
                    "--dbname=" + database(),
                    "sepia.dump");
            var mistaken = SepiaProcess.start(settingsWith("SEPIA_KEYSET_FILE", anotherKeyset()), "server");
            CLUSTER.startAfresh();

            assertThat(mistaken.awaitExit()).isOne();
            assertThat(mistaken.output()).contains("does not open this database");
            assertThat(listTools()).hasSize(1).isEqualTo(tools);
            assertThat(count().at("/content/0/text").asString()).isEqualTo("call 1");
            RunJson again = team.plan(counter, Map.of()).is("waiting_approval");
            assertThat(again.json().get("summary").toString())
                    .isEqualTo("{\"add\":0,\"change\":0,\"destroy\":0,\"imports\":0}");
            team.apply(team.run(waiting.id())).isComplete();
            assertThat(team.outputs(waiting.capsuleId()).get("greeting").asString())
                    .isEqualTo("hello");
        }
    }

    private static String database() {
        Map<String, String> settings = CLUSTER.settings();
        return settings.get("SEPIA_DATABASE_URL").replace("jdbc:", "") + "?user=sepia&password="
                + settings.get("SEPIA_DATABASE_PASSWORD");
    }
}
