package dev.sepia.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launcher of a release, with a toolchain whose Java only repeats its arguments. */
class LauncherTest {
    private static final String JAVA = """
            #!/bin/sh
            for word; do
              case $word in -XX:SharedArchiveFile=*.new) : >"${word#*=}" ;; esac
            done
            echo "$@"
            """;

    @TempDir
    Path release;

    @ParameterizedTest
    @CsvSource({
        "validate, /libexec/sepia.jar",
        "--json validate, /libexec/sepia.jar",
        "status, dev.sepia.cli.Main",
        "--json status, dev.sepia.cli.Main"
    })
    void aCommandGetsTheServersClassesOnlyIfItNeedsThem(String command, String started) throws Exception {
        Files.copy(Path.of("../sepia"), release.resolve("sepia"));
        write("libexec/sepia.jar", "");
        Files.setPosixFilePermissions(write("bin/java", JAVA), PosixFilePermissions.fromString("rwx------"));
        var builder = new ProcessBuilder("sh", "-c", "sh ./sepia " + command)
                .directory(release.toFile())
                .redirectErrorStream(true);
        builder.environment()
                .putAll(Map.of("SEPIA_TOOLCHAIN", release.toString(), "XDG_CACHE_HOME", release + "/cache"));

        Process launcher = builder.start();
        String output = new String(launcher.getInputStream().readAllBytes(), UTF_8);

        assertThat(launcher.waitFor()).as(output).isZero();
        assertThat(output).endsWith(started + " " + command + "\n");
    }

    private Path write(String path, String content) throws IOException {
        Path file = release.resolve(path);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }
}
