package dev.sepia.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The launcher gives client commands few libraries, yet picocli reads every command's signatures, its lambdas' too. */
class RehearsalTest {
    private static final String CLIENT_LIBRARIES = ".*/(picocli|jackson-(core-3|databind-3|annotations))[^/]*";

    @Test
    void clientCommandsNeedOnlyPicocliAndJackson() throws IOException, InterruptedException {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.endsWith(".jar") || entry.matches(CLIENT_LIBRARIES))
                .collect(Collectors.joining(File.pathSeparator));
        String java = ProcessHandle.current().info().command().orElseThrow();

        Process rehearsal = new ProcessBuilder(
                        java, "-XX:TieredStopAtLevel=1", "-cp", classPath, Rehearsal.class.getName())
                .redirectErrorStream(true)
                .start();
        String output = new String(rehearsal.getInputStream().readAllBytes(), UTF_8);

        assertThat(rehearsal.waitFor()).as(output).isZero();
        assertThat(output).contains("Usage:");
    }
}
