package dev.sepia.activities.git;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ScratchRepositoryTest {
    @Test
    void gitSeesNeitherTheMachinesConfigurationNorTheWorkersEnvironment() throws IOException {
        try (var repository = new ScratchRepository(new Budget(GitLimits.STANDARD))) {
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
