package dev.sepia.activities.git;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchRepositoryTest {
    @Test
    void gitSeesNeitherTheMachinesConfigurationNorTheWorkersEnvironment(@TempDir Path scratch) throws IOException {
        try (var repository = new ScratchRepository(scratch, new Budget(GitLimits.STANDARD))) {
            assertThat(repository
                            .run("config", "--list", "--show-scope")
                            .output()
                            .lines())
                    .isNotEmpty()
                    .allMatch(setting -> setting.startsWith("command\t"));

            assertThat(repository
                            .run("-c", "alias.variables=!env", "variables")
                            .output()
                            .lines())
                    .anyMatch(variable -> variable.matches("HOME=.*/sepia-git-[0-9]+"))
                    .allMatch(variable -> variable.matches("(GIT_\\w+|HOME|PATH|LC_ALL|PWD|SHLVL|_|__CF\\w+)=.*"));
        }
    }
}
