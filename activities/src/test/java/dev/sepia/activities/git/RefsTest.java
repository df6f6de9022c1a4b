package dev.sepia.activities.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.source.GitRef;
import dev.sepia.core.source.GitUrl;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefsTest extends GitTest {
    @ParameterizedTest
    @ValueSource(strings = {"file", "https", "old https"})
    void findsEveryKindOfRef(String transport) {
        TestRepository repository = repository("app");
        String unnamed = repository.write("main.tf", "unnamed").commit();
        String light = repository.write("main.tf", "light").commit();
        String annotated = repository.tag("v1").write("main.tf", "annotated").commit();
        String feature = repository
                .annotatedTag("v2")
                .branch("feature/x")
                .write("main.tf", "feature")
                .commit();
        String trunk = repository.branch("trunk").write("main.tf", "trunk").commit();
        GitUrl url = urlOf(repository, transport);

        assertFinds(url, null, trunk, "trunk");
        assertFinds(url, "feature/x", feature, "feature");
        assertFinds(url, "v1", light, "light");
        assertFinds(url, "v2", annotated, "annotated");
        assertFinds(url, unnamed.toUpperCase(Locale.ROOT), unnamed, "unnamed");
        assertFinds(url, unnamed.substring(0, 7), unnamed, "unnamed");
        assertFails("unknown_ref", () -> checkout(url, "1".repeat(40)));
        assertFails("unknown_ref", () -> checkout(url, "1".repeat(12)));
        assertFails("unknown_ref", () -> checkout(url, "1".repeat(64)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "https", "old https"})
    void readsRepositoriesWithLongerIds(String transport) {
        TestRepository repository = TestRepository.create(directory.resolve("app"), "--object-format=sha256");
        String commit = repository.write("main.tf", "new").commit();

        assertFinds(urlOf(repository, transport), null, commit, "new");
        assertFinds(urlOf(repository, transport), commit, commit, "new");
        assertFails("unknown_ref", () -> checkout(urlOf(repository, transport), "1".repeat(40)));
    }

    @Test
    void aResolvedCommitOutlastsItsBranchMoving() {
        TestRepository repository = module("app");
        GitUrl url = server.serve("app.git", repository);
        String reviewed = git.resolve(url, GitRef.parse("main"), List.of());
        String moved = repository.write("main.tf", "moved").commit();

        assertFinds(url, reviewed, reviewed, "app");
        assertFinds(url, "main", moved, "moved");
    }

    @Test
    void aBranchCannotPoseAsACommit() {
        TestRepository repository = repository("app");
        String commit = repository.write("main.tf", "real").commit();
        repository.git(
                "update-ref",
                "refs/heads/" + commit,
                repository.write("main.tf", "posing").commit());

        assertFinds(server.serve("app.git", repository), commit, commit, "real");
    }

    @Test
    void aNameThatIsBranchAndTagMustBeQualified() {
        TestRepository repository = repository("app");
        String tagged = repository.write("main.tf", "tag").commit();
        String branched =
                repository.tag("v1").branch("v1").write("main.tf", "branch").commit();

        assertThat(assertFails("ambiguous_ref", () -> checkout(repository.url(), "v1")))
                .hasMessageContaining("refs/heads/v1 or refs/tags/v1");
        assertFinds(repository.url(), "refs/tags/v1", tagged, "tag");
        assertFinds(repository.url(), "refs/heads/v1", branched, "branch");
    }

    @Test
    void anUnknownRefListsSomeThatExist() {
        TestRepository repository = module("app").annotatedTag("v1").branch("team/master");

        assertThat(assertFails("unknown_ref", () -> checkout(repository.url(), "master")))
                .hasMessageEndingWith("named master. Branches: main, team/master. Tags: v1.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "https"})
    void saysWhyThereIsNothingToCheckOut(String transport) {
        TestRepository headless = module("headless");
        headless.git("symbolic-ref", "HEAD", "refs/heads/gone");

        assertThat(assertFails("no_default_branch", () -> checkout(urlOf(headless, transport), null)))
                .hasMessageContaining("main");
        assertFails("empty_repository", () -> checkout(urlOf(repository("empty"), transport), null));
        assertFails("repository_not_found", () -> checkout(GitUrl.parse(directory.toString()), null));
        assertFails("repository_not_found", () -> checkout(GitUrl.parse(directory + "/absent"), "1".repeat(40)));
    }

    @Test
    void readsALinkedWorktreeAndABareRepository() {
        TestRepository repository = module("app");
        String commit = repository.commit();
        repository.git("worktree", "add", "--quiet", "../linked");
        repository.git("clone", "--quiet", "--bare", ".", "../bare.git");

        assertFinds(repository.url().resolve("../linked"), null, commit, "app");
        assertFinds(repository.url().resolve("../bare.git"), null, commit, "app");
    }

    private GitUrl urlOf(TestRepository repository, String transport) {
        if (transport.startsWith("old")) {
            server.useOldProtocol();
        }
        return transport.equals("file") ? repository.url() : server.serve("app.git", repository);
    }

    private void assertFinds(GitUrl url, @Nullable String ref, String commit, String content) {
        assertThat(git.resolve(url, ref == null ? null : GitRef.parse(ref), List.of()))
                .isEqualTo(commit);
        assertThat(checkout(url, ref)).isEqualTo(commit);
        assertThat(files.resolve("main.tf")).hasContent(content);
    }
}
