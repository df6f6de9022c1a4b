package dev.sepia.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher, with a toolchain whose Java only repeats its arguments. */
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
        write("libexec/sepia.jar", "");

        assertThat(launch(command, System.getenv("PATH"), 0)).endsWith(started + " " + command + "\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"test", "status"})
    void aCheckoutWithoutMavenSaysSo(String command) throws Exception {
        write("pom.xml", "");
        for (String program : List.of("dirname", "mkdir")) {
            Files.createSymbolicLink(release.resolve(program), Path.of("/usr/bin", program));
        }

        assertThat(launch(command, release.toString(), 1)).startsWith("Building Sepia needs Maven 3.10");
    }

    @ParameterizedTest
    @CsvSource({"3.8.7, 1", "3.9.16, 1", "3.10.3, 0", "4.0.0, 0"})
    void anOlderMavenIsRefused(String version, int status) throws Exception {
        write("pom.xml", "");
        program("bin/mvn", "#!/bin/sh\necho Apache Maven " + version);

        assertThat(launch("soak", System.getenv("PATH"), status))
                .startsWith(status == 0 ? "Apache Maven" : "Building Sepia needs Maven 3.10");
    }

    private String launch(String command, String path, int status) throws Exception {
        Files.copy(Path.of("../sepia"), release.resolve("sepia"));
        program("bin/java", JAVA);
        var builder = new ProcessBuilder("sh", "-c", "/bin/sh ./sepia " + command)
                .directory(release.toFile())
                .redirectErrorStream(true);
        builder.environment()
                .putAll(Map.of(
                        "SEPIA_TOOLCHAIN", release.toString(), "XDG_CACHE_HOME", release + "/cache", "PATH", path));

        Process launcher = builder.start();
        String output = new String(launcher.getInputStream().readAllBytes(), UTF_8);

        assertThat(launcher.waitFor()).as(output).isEqualTo(status);
        return output;
    }

    private void program(String path, String script) throws IOException {
        Files.setPosixFilePermissions(write(path, script), PosixFilePermissions.fromString("rwx------"));
    }

    private Path write(String path, String content) throws IOException {
        Path file = release.resolve(path);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }
}
