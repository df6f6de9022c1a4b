package dev.sepia.workflows.change;

import io.temporal.testing.WorkflowReplayer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A failure here means that an upgrade would strand running workflows. docs/runs.md says what to do. */
class RecordedHistoriesTest {
    static List<Path> histories() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/histories"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("histories")
    void todaysWorkflowReplays(Path history) throws Exception {
        WorkflowReplayer.replayWorkflowExecution(history.toFile(), ChangeWorkflowImpl.class);
    }
}
