package dev.sepia.activities.tofu;

import static dev.sepia.activities.tofu.TestWorker.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.SupervisedProcess;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.core.run.LogLine;
import dev.sepia.core.secret.SecretMask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeRunTest {
    private TestWorker worker;

    @BeforeEach
    void createWorker(@TempDir Path root) {
        worker = new TestWorker(root);
    }

    @Test
    void twoThousandResourcesAndAThousandOutputsArePlanned() throws IOException {
        String outputs = IntStream.range(0, 1_000)
                .mapToObj("output \"o%1$d\" { value = %1$d }\n"::formatted)
                .collect(Collectors.joining());

        PlanResult plan = worker.plan(request(), "outputs.tf", outputs, "main.tf", """
                resource "terraform_data" "many" {
                  count = 2000
                  input = format("%02000d", 0)
                }
                """);

        try (var files = Files.walk(worker.directory.directory())) {
            assertThat(files)
                    .as("the plan's JSON")
                    .anyMatch(file -> file.endsWith("stdout") && file.toFile().length() > 5_000_000);
        }
        assertThat(plan.diff().summary().add()).isEqualTo(2_000);
        assertThat(plan.diff().outputs()).hasSize(1_000);
    }

    @Test
    void fiftyMegabytesInLongLinesAreCutMaskedAndReadInBatches() throws IOException {
        RunDirectory run = worker.checkout();
        SupervisedProcess process = run.process("flood");
        UntrustedFiles.write(process.output(), "");
        String message = "x".repeat(EventFormat.LONGEST_LINE - 6) + "marker-secret" + "y".repeat(10_000_000);
        try (var output = Files.newBufferedWriter(process.output())) {
            for (int line = 0; line < 5; line++) {
                output.write("{\"@level\":\"warn\",\"@message\":\"" + message + "\"}\n");
            }
            output.write("\u001b[31mlast words");
        }
        EventReader reader = new EventReader(process, new EventFormat(SecretMask.of(Set.of("marker-secret")), ""));

        long offset = 0;
        for (Events batch = reader.read(0); batch.nextOffset() > offset; batch = reader.read(offset)) {
            assertThat(batch.lines()).hasSize(1);
            worker.log.addAll(batch.lines());
            offset = batch.nextOffset();
        }

        assertThat(worker.log).extracting(LogLine::message).hasSize(6).endsWith("last words");
        assertThat(worker.log.getFirst().message()).endsWith("x***yyy… (cut)");
    }
}
