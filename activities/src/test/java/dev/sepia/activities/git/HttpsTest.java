package dev.sepia.activities.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Throwables;
import dev.sepia.activities.fixtures.GitHttpsServer;
import dev.sepia.activities.fixtures.GitHttpsServer.Request;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.outbound.OutboundSettings;
import dev.sepia.core.source.GitCredential;
import dev.sepia.core.source.GitUrl;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpsTest extends GitTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);

    @Test
    void usesTheLongestPrefixForEachRepository() {
        TestRepository library = module("library");
        TestRepository app = repository("app")
                .submodule("a", server.serve("team/library.git", library).value(), library.commit())
                .submodule("b", server.serve("team-two/library.git", library).value(), library.commit());
        app.commit();
        String awkward = "a'b\"c $d %s \\n;`e`";

        checkout(server.serve("team/app.git", app), null, token("team/app", awkward), token("team", "wide"));

        assertThat(server.requests().stream()
                        .map(request -> request.path().replaceFirst("\\.git/.*", " ") + request.credential())
                        .distinct())
                .containsExactly("/team/app me:" + awkward, "/team/library me:wide", "/team-two/library ");
    }

    @Test
    void tellsAMissingCredentialFromARejectedOne() {
        GitUrl url = server.serve("team/app.git", module("app"));
        server.requireCredential("me", TOKEN);

        assertThat(assertFails("authentication_failed", () -> checkout(url, null)))
                .hasMessageContaining("store a Git credential");
        assertThat(assertFails("authentication_failed", () -> checkout(url, null, token("team", "expired-one"))))
                .hasMessageContaining("credential for " + server.url("team"));
        checkout(url, null, token("team", TOKEN));
        assertThat(files.resolve("main.tf")).hasContent("app");
    }

    @ParameterizedTest
    @CsvSource({
        "500, git_unavailable, UNAVAILABLE",
        "429, git_unavailable, UNAVAILABLE",
        "403, authentication_failed, FAILED_PRECONDITION",
        "404, repository_not_found, NOT_FOUND",
        "200, repository_not_found, NOT_FOUND"
    })
    void namesTheCauseWithoutTheTokenThatTheServerRepeats(int status, String reason, ErrorCode code) {
        server.failWith(status);

        SepiaException failure = assertFails(reason, () -> checkout(server.url("app.git"), null, token("", TOKEN)));

        assertThat(server.requests()).extracting(Request::credential).contains("me:" + TOKEN);
        assertThat(failure.code()).isEqualTo(code);
        assertThat(Throwables.getStackTraceAsString(failure)).doesNotContain(TOKEN);
    }

    @Test
    void hidesATokenInAProtocolErrorOrABranchName() {
        GitUrl url = server.serve("app.git", module("app").branch(TOKEN));
        assertThat(assertFails("unknown_ref", () -> checkout(url, "absent", token("", TOKEN))))
                .hasMessageEndingWith("Branches: main, ***.");

        String error = "%04xERR %s".formatted(TOKEN.length() + 8, TOKEN);
        server.answerWith(
                exchange -> GitHttpsServer.send(exchange, 200, "application/x-git-upload-pack-advertisement", error));
        assertThat(assertFails("git_failed", () -> checkout(url, null, token("", TOKEN))))
                .hasMessageNotContaining(TOKEN);
    }

    @Test
    void aRunningFetchKeepsItsTokenOutOfArgumentsAndFilesAndStopsWhenInterrupted() throws Exception {
        server.answerWith(_ -> hang());
        GitUrl url = server.url("app.git");
        var fetch = new FutureTask<>(() -> checkout(url, null, token("", TOKEN)));
        Thread thread = Thread.ofPlatform().start(fetch);
        await().atMost(Duration.ofMinutes(1)).until(() -> !server.requests().isEmpty());

        List<ProcessHandle> processes = ProcessHandle.current()
                .descendants()
                .filter(process -> process.info().commandLine().orElse("").contains(url.value()))
                .toList();
        assertThat(processes)
                .isNotEmpty()
                .allSatisfy(process ->
                        assertThat(process.info().commandLine().orElseThrow()).doesNotContain(TOKEN));
        Path workingDirectory =
                Path.of("/proc", String.valueOf(processes.getFirst().pid()), "cwd");
        Path scratch = Files.exists(workingDirectory) ? workingDirectory.toRealPath() : files;
        try (Stream<Path> written = Files.walk(scratch)) {
            assertThat(written.filter(Files::isRegularFile))
                    .allSatisfy(file -> assertThat(file).content().doesNotContain(TOKEN));
        }

        thread.interrupt();

        assertThat(fetch)
                .failsWithin(Duration.ofSeconds(30))
                .withThrowableThat()
                .withCauseInstanceOf(CancellationException.class);
        // A process that has ended has no command line, whether or not it has been reaped.
        await().atMost(Duration.ofMinutes(1))
                .until(() -> processes.stream()
                        .allMatch(process -> process.info().commandLine().isEmpty()));
        assertThat(scratch)
                .satisfiesAnyOf(
                        path -> assertThat(path).doesNotExist(),
                        path -> assertThat(path).isEmptyDirectory());
    }

    @Test
    void aSilentServerOrABrokenConnectionIsTransient() {
        server.answerWith(exchange -> {});
        assertThat(assertFails("git_unavailable", () -> checkout(server.url("app.git"), null))
                        .code())
                .isEqualTo(ErrorCode.UNAVAILABLE);

        server.answerWith(_ -> hang());
        git = client(new GitLimits(1 << 20, 10, 1, 1, Duration.ofMillis(200), Duration.ofSeconds(20)));
        assertThat(assertFails("git_timeout", () -> checkout(server.url("app.git"), "main"))
                        .code())
                .isEqualTo(ErrorCode.UNAVAILABLE);
    }

    @Test
    void anUnknownHostOrAClosedPortIsNotRetried() throws IOException {
        assertThat(assertFails("unknown_host", () -> checkout(GitUrl.parse("absent.test/app"), null))
                        .code())
                .isNotEqualTo(ErrorCode.UNAVAILABLE);
        // Bound but not listening: the port refuses, and stays this test's own.
        try (Socket closed = new Socket()) {
            closed.bind(ANY_PORT);
            GitUrl url = GitUrl.parse("https://127.0.0.1:" + closed.getLocalPort() + "/app");
            assertThat(assertFails("host_unreachable", () -> checkout(url, null))
                            .code())
                    .isNotEqualTo(ErrorCode.UNAVAILABLE);
        }
    }

    @Test
    void followsARedirectWithoutTakingTheTokenAlong() {
        try (GitHttpsServer elsewhere = GitHttpsServer.start(authority)) {
            TestRepository app = module("app");
            server.requireCredential("me", TOKEN);
            GitUrl moved =
                    server.redirect("team/app", server.redirect("team/app.git", elsewhere.serve("app.git", app)));

            assertThat(checkout(moved, app.commit(), token("team", TOKEN)))
                    .isEqualTo(checkout(moved, null, token("team", TOKEN)));
            assertThat(elsewhere.requests()).extracting(Request::credential).containsOnly("");
        }
    }

    @Test
    void refusesARedirectInACircleToDiskOrPastTheGuard() {
        assertFails("too_many_redirects", () -> checkout(server.redirect("loop", server.url("loop")), null));
        assertFails(
                "repository_not_found",
                () -> checkout(server.redirect("disk", module("local").url()), null));
        try (GitHttpsServer closed = GitHttpsServer.start(authority)) {
            git = client(InstallationMode.PRODUCTION, allowing("127.0.0.1:" + server.port()), GitLimits.STANDARD);

            assertFails("outbound_refused", () -> checkout(server.redirect("app", closed.url("app")), null));
            assertThat(closed.requests()).isEmpty();
        }
    }

    @Test
    void dialsTheAddressThatTheGuardSaw() {
        server.serve("app.git", module("app"));

        checkout(GitUrl.parse("https://git.test:" + server.port() + "/app.git"), null);

        assertThat(files.resolve("main.tf")).hasContent("app");
    }

    @Test
    void productionRefusesLoopbackAndFiles() {
        git = client(InstallationMode.PRODUCTION, allowing(), GitLimits.STANDARD);
        TestRepository app = module("app");

        assertFails("outbound_refused", () -> checkout(server.serve("app.git", app), null));
        assertFails("url_not_allowed", () -> checkout(app.url(), app.commit()));
        assertThat(server.requests()).isEmpty();
    }

    @Test
    void refusesACertificateFromAnUnknownAuthority() {
        git = client(InstallationMode.DEVELOPMENT, OutboundSettings.allowing("127.0.0.1"), GitLimits.STANDARD);

        assertFails(
                "untrusted_certificate",
                () -> checkout(server.serve("app.git", module("app")), null, token("", TOKEN)));
        assertThat(server.requests()).isEmpty();
    }

    @Test
    void asksTheOperatorsProxyWithItsPassword() throws Exception {
        try (var proxy = new ServerSocket(0, 1, ANY_PORT.getAddress())) {
            var request = new FutureTask<>(() -> {
                try (Socket client = proxy.accept()) {
                    var reader =
                            new BufferedReader(new InputStreamReader(client.getInputStream(), StandardCharsets.UTF_8));
                    List<String> lines =
                            reader.lines().takeWhile(line -> !line.isEmpty()).toList();
                    client.getOutputStream().write("HTTP/1.1 403 Forbidden\r\n\r\n".getBytes(StandardCharsets.UTF_8));
                    return lines;
                }
            });
            Thread.ofPlatform().start(request);
            String address = "http://operator:p%40ss@127.0.0.1:" + proxy.getLocalPort();
            git = client(
                    InstallationMode.PRODUCTION,
                    new OutboundSettings(List.of(), List.of(), address, List.of(), null),
                    GitLimits.STANDARD);

            assertFails("proxy_refused", () -> checkout(GitUrl.parse("forge.test/app"), null));
            assertThat(request.get())
                    .contains("CONNECT forge.test:443 HTTP/1.1", "Proxy-Authorization: Basic b3BlcmF0b3I6cEBzcw==");
        }
    }

    private GitCredential token(String prefix, String token) {
        return new GitCredential.Https(server.url(prefix), "me", token);
    }

    /** Until the server is closed. */
    private static void hang() {
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
