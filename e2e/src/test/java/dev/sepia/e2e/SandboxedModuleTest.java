package dev.sepia.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A provisioner is told exactly where a real installation keeps its files, and finds none of them. */
class SandboxedModuleTest {
    private static final String MODULE = """
            variable "paths" { type = list(string) }

            resource "terraform_data" "look" {
              provisioner "local-exec" {
                environment = { PATHS = join("\\n", var.paths) }
                command     = <<-SCRIPT
                  echo "$PATHS" | while read -r path; do [ -e "$path" ] && echo "seen:$path"; done
                  env
                  cat /proc/[0-9]*/comm
                SCRIPT
              }
            }
            """;

    @Test
    void itFindsNeitherKeysNorDatabaseNorEnvironmentNorOtherRuns() throws IOException {
        DevStack stack = DevStack.shared();
        Team team = stack.newTeam();
        List<Path> real = Stream.of(
                        "keyset.json",
                        "client.json",
                        "postgres/password",
                        "postgres/cluster/PG_VERSION",
                        "temporal/temporal.db",
                        "worker/runs",
                        "worker/identity/id")
                .map(stack.data()::resolve)
                .toList();
        assertThat(real).allMatch(Files::exists);
        List<String> paths = Stream.concat(real.stream().map(Path::toString), Stream.of("/sepia/source/main.tf"))
                .toList();

        RunJson apply = team.install("curious", Modules.of(MODULE).url(), Map.of("variables", Map.of("paths", paths)));

        String log = team.log(apply);
        assertThat(log.lines().filter(line -> line.contains("(local-exec): seen:")))
                .singleElement()
                .asString()
                .endsWith("/sepia/source/main.tf");
        assertThat(log)
                .contains("TF_IN_AUTOMATION=1", "(local-exec): tofu")
                .doesNotContain("SEPIA_", "(local-exec): java", "(local-exec): postgres")
                .doesNotContain(Files.readString(stack.data().resolve("postgres/password")));
    }
}
