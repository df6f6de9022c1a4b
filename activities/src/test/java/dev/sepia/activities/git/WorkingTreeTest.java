package dev.sepia.activities.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.source.GitUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkingTreeTest extends GitTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @Test
    void writesCommittedFilesWithTheirModesAndInnerLinks() {
        TestRepository repository = repository("my app")
                .write("modules/x/main.tf", "$Id$")
                .writeExecutable("build.sh", "true")
                .write(".gitattributes", "* ident export-ignore filter=lfs\n")
                .link("envs/prod/x", "../../modules//x/")
                .link("envs/later", "../built/later");
        repository.commit();
        repository.write("uncommitted", "");

        checkout(repository.url(), null);

        assertThat(files.toFile().list()).containsExactlyInAnyOrder("modules", "build.sh", ".gitattributes", "envs");
        assertThat(files.resolve("envs/prod/x")).isSymbolicLink();
        assertThat(files.resolve("envs/prod/x/main.tf")).hasContent("$Id$");
        assertThat(files.resolve("build.sh")).isExecutable();
        assertThat(Files.isExecutable(files.resolve("modules/x/main.tf"))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/absent", "..", "..//", "a/../../x", "a/b/top/..", "a/b/top//../x", "missing/../../x", "out"})
    void refusesALinkThatDoesNotEndInside(String target) {
        TestRepository repository = repository("app").link("a/b/top", "../..").link("out", target);
        repository.commit();

        assertThat(assertFails("unsafe_link", () -> checkout(repository.url(), null)))
                .hasMessageStartingWith("The link out ");
    }

    @Test
    void refusesALinkThatLeavesThroughASubmodule() {
        String commit = repository("library").link("up", "..").commit();
        TestRepository app = repository("app").submodule("library", "../library", commit);
        app.link("out", "library/up/..").commit();

        assertThat(assertFails("unsafe_link", () -> checkout(app.url(), null))).hasMessageStartingWith("The link out ");
    }

    @Test
    void writesNestedSubmodulesAtTheirPinnedCommits() {
        TestRepository inner = repository("inner");
        String pinned = inner.write("main.tf", "pinned").commit();
        inner.write("main.tf", "later").commit();
        TestRepository library = repository("library")
                .submodule("inner", server.serve("other/inner.git", inner).value(), pinned);
        server.serve("team/library.git", library);
        TestRepository app = repository("app")
                .submodule("modules/lib.v2", "../library.git", library.commit())
                .submodule("skipped", "../absent.git", pinned);
        app.git("config", "--file=.gitmodules", "submodule.skipped.update", "none");
        app.commit();

        checkout(server.serve("team/app.git", app), null);

        assertThat(files.resolve("modules/lib.v2/inner/main.tf")).hasContent("pinned");
        assertThat(files.resolve("skipped")).isEmptyDirectory();
        assertThat(files).isDirectoryNotContaining("glob:**/.git");
        assertThat(files.resolve("modules/lib.v2/.git")).doesNotExist();
    }

    @Test
    void aSubmoduleFollowsTheRulesOfAnyUrl() {
        TestRepository local = module("local");
        Map<String, String> reasons = Map.of(
                local.url().value(),
                "unsafe_submodule",
                "https://me:" + TOKEN + "@git.test/x",
                "credential_in_url",
                "git://git.test/x",
                "invalid_url",
                "--option",
                "invalid_url",
                "../absent.git",
                "repository_not_found");
        TestRepository app = repository("app");
        reasons.forEach((url, reason) -> {
            app.submodule("library", url, local.git("rev-parse", "HEAD")).commit();

            assertThat(assertFails(reason, () -> checkout(server.serve("app.git", app), null)))
                    .hasMessageStartingWith("Submodule library: ")
                    .hasMessageNotContaining(TOKEN);
        });
    }

    @Test
    void refusesTooManyBytesOrFilesBeforeWritingAny() {
        git = client(new GitLimits(1 << 20, 3, 1, 1, MINUTE, MINUTE));
        TestRepository large = repository("large").write("zeros", "0".repeat((1 << 20) + 1));
        large.commit();
        TestRepository many = repository("many").write("a/b/c/d", "");
        many.commit();

        assertThat(assertFails("repository_too_large", () -> checkout(large.url(), null)))
                .hasMessageContaining("1 MiB of files");
        assertThat(files).isEmptyDirectory();
        assertThat(assertFails("repository_too_large", () -> checkout(many.url(), null)))
                .hasMessageContaining("3 files");
        assertThat(files).isEmptyDirectory();
    }

    @Test
    void downloadsHistoryOnlyForAnAbbreviatedCommit() throws IOException {
        git = client(new GitLimits(1 << 20, 10, 1, 1, MINUTE, MINUTE));
        TestRepository repository = repository("app");
        byte[] noise = new byte[2 << 20];
        new Random(1).nextBytes(noise);
        Files.write(repository.directory().resolve("noise"), noise);
        repository.commit();
        String small = repository.delete("noise").write("main.tf", "small").commit();
        GitUrl url = server.serve("app.git", repository);

        assertThat(checkout(url, null)).isEqualTo(small);
        assertThat(checkout(url, small)).isEqualTo(small);
        assertThat(assertFails("repository_too_large", () -> checkout(url, small.substring(0, 8))))
                .hasMessageContaining("download");
    }

    @Test
    void limitsTheDepthAndNumberOfSubmodules() {
        git = client(new GitLimits(1 << 20, 100, 2, 1, MINUTE, MINUTE));
        String leaf = module("leaf").commit();
        TestRepository deep = repository("deep")
                .submodule(
                        "a",
                        "../middle",
                        repository("middle").submodule("b", "../leaf", leaf).commit());
        deep.commit();
        TestRepository wide = repository("wide");
        List.of("a", "b", "c").forEach(path -> wide.submodule(path, "../leaf", leaf));
        wide.commit();

        assertThat(assertFails("repository_too_large", () -> checkout(deep.url(), null)))
                .hasMessageContaining("1 deep");
        assertThat(assertFails("repository_too_large", () -> checkout(wide.url(), null)))
                .hasMessageContaining("2 submodules");
    }
}
