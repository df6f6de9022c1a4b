package dev.sepia.core.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PastedSourceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            git.test/a/b/                                    |           |       | https://git.test/a/b null .
            git.test/a/b?tab=readme-ov-file#readme           | ' '       | ./x/  | https://git.test/a/b null x
            git::https://git.test/a/b.git//x/y?ref=v1&depth=1|           |       | https://git.test/a/b.git v1 x/y
            git::git@git.test:a/b.git//x?ref=feature%2Fy     | feature/y | x/    | git@git.test:a/b.git feature/y x
            file:///srv/app//x                               |           |       | file:///srv/app null x
            /srv/a/tree/main                                 |           |       | file:///srv/a/tree/main null .
            https://git.test/a/b/tree/main/envs/prod         |           |       | https://git.test/a/b main envs/prod
            https://git.test/a/b/tree/develop                |           | x     | https://git.test/a/b develop x
            https://git.test/a/b/tree/feature/y/x            | feature/y |       | https://git.test/a/b feature/y x
            https://git.test/a/b/tree/feature/y/x            |           | x     | https://git.test/a/b feature/y x
            https://git.test/a/b/tree/v1.2.3/x               | refs/tags/v1.2.3 || https://git.test/a/b refs/tags/v1.2.3 x
            https://git.test/a/b/c/-/tree/main/x?ref_type=heads |        |       | https://git.test/a/b/c main x
            https://git.test/a/b/src/branch/main/x           |           |       | https://git.test/a/b main x
            https://bitbucket.org/a/b/src/master/x/          |           |       | https://bitbucket.org/a/b master x
            https://git.test/a/b/releases/tag/app/v1         |           |       | https://git.test/a/b app/v1 .
            https://git.test/a/b/tree/c.git                  |           |       | https://git.test/a/b/tree/c.git null .
            """)
    void readsWhatPeoplePaste(String url, String ref, String path, String expected) {
        PastedSource source = PastedSource.parse(url, ref, path);

        assertThat(source.url() + " " + source.ref() + " " + source.path()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            git.test/a/b/tree/feature/y/x  |        |         | Give the ref as well
            git.test/a/b/tree/main/x       | v1     |         | the ref v1 was given too
            git.test/a/b/tree/main/x       |        | y       | the path y was given too
            git.test/a/b?ref=v1            | v2     |         | the ref v2 was given too
            git.test/a/b//x                |        | y       | the path y was given too
            git.test/a/b/blob/main/main.tf |        |         | page of a file
            git.test/a/b#v1                |        |         | give the ref separately
            git.test/a/b//../x             |        |         | leaves the repository
            git.test/a/b                   |        | x/../.. | leaves the repository
            git.test/a/b                   |        | /x      | is absolute
            """)
    void refusesWhatIsUnclear(String url, String ref, String path, String message) {
        assertThatThrownBy(() -> PastedSource.parse(url, ref, path))
                .isInstanceOf(SepiaException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--upload-pack=x",
                "+main",
                "HEAD~1",
                "a:b",
                "a b",
                "a..b",
                "a/",
                "a.lock",
                "a/.b",
                "@",
                "a@{1}",
                "v*",
                "a\nb"
            })
    void refusesARefThatGitCouldMisread(String ref) {
        assertThatThrownBy(() -> PastedSource.parse("git.test/a/b", ref, null))
                .hasMessageContaining("not a valid Git name");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://me:marker@git.test/a/b",
                "https://marker@git.test/a/b",
                "me:marker@git.test/a/b",
                "ssh://me:marker@git.test/a",
                "https://me:1/marker@git.test/a",
                "https://me:1//marker@git.test/a",
                "https://me:marker#1@git.test/a",
                "https://git.test/a/b?private_token=marker",
                "https://marker@git.test/a/b/tree/x/y",
                "ftp://me:marker@git.test/a"
            })
    void refusesATokenWithoutRepeatingIt(String url) {
        assertThatThrownBy(() -> PastedSource.parse(url, null, null))
                .isInstanceOf(SepiaException.class)
                .hasMessageNotContaining("marker")
                .hasNoCause();
    }

    @Test
    void everySpellingOfASourceGivesTheSameOne() {
        Random random = new Random(11);
        for (int round = 0; round < 2_000; round++) {
            String ref = pick(random, "main", "v1.2.3", "feature/x", "release/2/hotfix", "0123abc");
            String path = pick(random, "deploy", "envs/prod", "tree/main", "a b");
            String pasted = pick(random, "", " ", "\t")
                    + pick(random, "", "https://", "HTTPS://", "git::https://")
                    + pick(random, "git.test", "GIT.test", "git.test:443")
                    + "/team/app"
                    + pick(
                            random,
                            "",
                            "/",
                            "?ref=" + ref,
                            "//" + path,
                            "//" + path + "/?ref=" + ref,
                            "/tree/" + ref,
                            "/tree/" + ref + "/" + path,
                            "/-/tree/" + ref + "/" + path + "/")
                    + pick(random, "", " ", "\r\n");

            assertThat(PastedSource.parse(
                            pasted, ref + pick(random, "", " "), pick(random, "", "./") + path + pick(random, "", "/")))
                    .as(pasted)
                    .isEqualTo(new PastedSource(
                            new GitUrl("https://git.test/team/app"), new GitRef(ref), new ModulePath(path), true));
        }
    }

    @Test
    void anyTextGivesAStableSourceOrAMessage() {
        Random random = new Random(13);
        for (int round = 0; round < 10_000; round++) {
            StringBuilder text = new StringBuilder(
                    pick(random, "", "https://git.test", "git@git.test:", "file://", "git.test/a/b/tree/"));
            for (int piece = random.nextInt(8); piece > 0; piece--) {
                text.append(pick(
                        random, "/", "/", "a", "main", "..", ".", ":", "@", "?ref=", "%", "%20", "#", "[", "]", " ",
                        "-", "é", "\uD800"));
            }
            PastedSource source;
            try {
                source = PastedSource.parse(text.toString(), null, null);
            } catch (SepiaException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.INVALID_ARGUMENT);
                continue;
            }
            assertThat(GitUrl.parse(source.url().value())).as("%s", text).isEqualTo(source.url());
            assertThat(ModulePath.parse(source.path().value())).as("%s", text).isEqualTo(source.path());
        }
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
