package dev.sepia.e2e.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Team;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Repositories as teams really lay them out. */
class RepositoryLayoutsTest {
    private final Team team = DevStack.shared().newTeam();

    @Test
    void anEnvironmentFolderUsesASiblingModuleAndASubmoduleAtTheReviewedCommits() {
        TestRepository library = Modules.of("output \"word\" { value = \"pinned\" }");
        TestRepository repository = TestRepository.create(Scratch.folder("monorepo"))
                .submodule("vendor/library", library.url().value(), library.git("rev-parse", "HEAD"))
                .write("modules/x/main.tf", "output \"word\" { value = \"sibling\" }")
                .write("envs/prod/main.tf", """
                        module "x" { source = "../../modules/x" }
                        module "library" { source = "../../vendor/library" }
                        output "words" { value = "${module.x.word} ${module.library.word}" }
                        """);
        repository.commit();
        library.write("main.tf", "output \"word\" { value = \"moved\" }").commit();

        RunJson plan =
                team.planInstall("prod", "", Map.of("source", Map.of("url", repository.url(), "path", "envs/prod/")));
        repository
                .write("modules/x/main.tf", "output \"word\" { value = \"moved\" }")
                .commit();

        assertThat(team.outputs(team.apply(plan).isComplete().capsuleId())
                        .get("words")
                        .asString())
                .isEqualTo("sibling pinned");
    }

    @Test
    void aLinkThatLeavesTheRepositoryIsRefused() {
        TestRepository repository = Modules.of(Modules.GREETER).link("shared.tf", "../neighbour/main.tf");
        repository.commit();

        RunJson plan = team.planInstall("linked", repository.url());

        assertThat(plan.failure()).contains("shared.tf leaves the repository");
        assertThat(plan.step("plan").get("attempts").asInt()).isZero();
    }
}
