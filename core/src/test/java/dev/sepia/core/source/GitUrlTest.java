package dev.sepia.core.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.json.Json;
import java.net.URI;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GitUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HTTPS://Git.Test:443/Team//app.git/            | https://git.test/Team/app.git
            git.test:8443/team/%61pp                       | https://git.test:8443/team/app
            https://acme@git.test/acme/My Project/_git/app | https://git.test/acme/My%20Project/_git/app
            git@Git.Test:team/app.git                      | git@git.test:team/app.git
            git@git.test:/srv/app.git                      | ssh://git@git.test/srv/app.git
            git+ssh://git@git.test:22/~me/app              | ssh://git@git.test/~me/app
            http://[::1]:3000/app/                         | http://[::1]:3000/app
            /srv/x/../my app/                              | file:///srv/my%20app
            """)
    void hasOneNormalForm(String typed, String normal) {
        assertThat(GitUrl.parse(typed)).isEqualTo(new GitUrl(normal));
        assertThatThrownBy(() -> new GitUrl(typed)).hasMessageContaining("normal form");
        assertThat(Json.MAPPER
                        .readValue(Json.MAPPER.writeValueAsString(new GitUrl(normal)), GitUrl.class)
                        .value())
                .isEqualTo(normal);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "app",
                "./app",
                "../app",
                "git://git.test/app",
                "ext::program",
                "http://git.test/app",
                "http://127.0.0.1.git.test/app",
                "https://git.test:99999/app",
                "https://git.test/../app",
                "https://git.test/a%2Fb",
                "https://git.test/%252e%252e/app",
                "https://git.test/a/..;/b",
                "https://git.test/a\\b",
                "https://git.test/a%0Ab",
                "https://git.test/100%",
                "ssh://-option/app",
                "-option@git.test:app",
                "git@git.test:-option",
                "file://git.test/app"
            })
    void refusesWhatIsUnsafeOrUnclear(String typed) {
        assertThatThrownBy(() -> GitUrl.parse(typed)).isInstanceOf(SepiaException.class);
    }

    @Test
    void onlyDevelopmentAllowsFilesAndPlainHttp() {
        for (String typed : List.of("file:///srv/app", "http://localhost:3000/app")) {
            GitUrl url = GitUrl.parse(typed).requireAllowedIn(InstallationMode.DEVELOPMENT);
            assertThatThrownBy(() -> url.requireAllowedIn(InstallationMode.PRODUCTION))
                    .hasMessageContaining("sepia dev");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://GIT.test:443/team/app       | git.test/team/         | true
            git.test/team/app.git               | git.test/team/app      | true
            git.test/team/app                   | git.test               | true
            git@git.test:team/app               | ssh://git.test/team    | true
            git.test/team-two/app               | git.test/team          | false
            git.test/Team/app                   | git.test/team          | false
            git.test/team/../other/app          | git.test/team          | false
            git.test/team/%2E%2e/other/app      | git.test/team          | false
            git.test/team                       | git.test/team/app      | false
            git.test.other.test/team/app        | git.test               | false
            git.test:8443/team/app              | git.test/team          | false
            http://localhost:443/team/app       | https://localhost/team | false
            """)
    void aPrefixEndsOnASegmentBoundary(String url, String prefix, boolean under) {
        assertThat(GitUrl.parse(url).isUnder(GitUrl.parse(prefix))).isEqualTo(under);
    }

    @Test
    void aUrlUnderAPrefixAlsoStartsWithItAsGitSeesIt() {
        List<String> pieces = List.of(
                "/", "/", "/", "team", "team", ".", "..", "%2e", "%2F", "%74eam", "x", "\\", ";", "@", " ", "%");
        GitUrl prefix = GitUrl.parse("git.test/team");
        Random random = new Random(7);
        int under = 0;
        for (int round = 0; round < 10_000; round++) {
            String typed = "https://git.test/team"
                    + random.ints(random.nextInt(7), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .collect(Collectors.joining());
            GitUrl url;
            try {
                url = GitUrl.parse(typed);
            } catch (SepiaException _) {
                continue;
            }
            String seenByServer = URI.create(url + "/").normalize().getPath();
            assertThat(url.isUnder(prefix)).as(typed).isEqualTo(seenByServer.startsWith("/team/"));
            assertThat(seenByServer).doesNotContain("/../", "%", "\\");
            under += url.isUnder(prefix) ? 1 : 0;
        }
        assertThat(under).isBetween(1_000, 9_000);
    }

    @Test
    void resolvesASubmoduleAsGitDoes() {
        assertThat(GitUrl.parse("git@git.test:team/app.git").resolve("../library.git"))
                .hasToString("git@git.test:team/library.git");
        assertThat(GitUrl.parse("git.test/team/app").resolve("./library"))
                .hasToString("https://git.test/team/app/library");
    }
}
