package dev.sepia.e2e.crashes;

import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Records the histories of real workflows, for the replay test of the workflows module. */
final class Histories {
    private static final Path FOLDER = Path.of("../workflows/src/test/histories");

    private Histories() {}

    /** Does nothing unless RECORD_HISTORIES is set, and never replaces a file: the old ones are the point. */
    static void offer(String name, Stack stack, RunJson run) throws IOException {
        Path file = FOLDER.resolve(name + ".json");
        if (System.getenv("RECORD_HISTORIES") != null && Files.notExists(file)) {
            String history = stack.temporal()
                    .fetchHistory(run.json().path("planRunId").asString(run.id()))
                    .toJson(false)
                    // A process identifies itself to Temporal as pid@host.
                    .replaceAll("\\d+@[\\w.-]+", "process")
                    .replaceAll("\"stackTrace\":\"[^\"]*\"", "\"stackTrace\":\"\"");
            Files.createDirectories(FOLDER);
            Files.writeString(file, history + "\n");
        }
    }
}
