package dev.sepia.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.SepiaProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.util.FileSystemUtils;

class DemoTest {
    @Test
    void theDemoPrintsAToolsResultAndLeavesNothingRunning() throws IOException {
        Path checkout = Scratch.folder("checkout");
        FileSystemUtils.copyRecursively(Path.of("../examples"), checkout.resolve("examples"));

        var demo = SepiaProcess.start(Map.of("JDK_JAVA_OPTIONS", "-Dsepia.checkout='" + checkout + "'"), "demo");

        assertThat(demo.awaitExit()).as(demo.output()).isZero();
        assertThat(demo.output())
                .containsPattern("#1 \\(.*\\) Sepia installed this notebook from Git.")
                .contains("Destroyed notes.");
        assertThat(ProcessHandle.allProcesses().flatMap(process -> process.info().commandLine().stream()))
                .noneMatch(command -> command.contains(checkout.toString()));
    }
}
