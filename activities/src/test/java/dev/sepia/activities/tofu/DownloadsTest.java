package dev.sepia.activities.tofu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sepia.activities.fixtures.GitHttpsServer;
import dev.sepia.activities.fixtures.GitSshServer;
import dev.sepia.activities.fixtures.TestCertificateAuthority;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.activities.proxy.OutboundProxy;
import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.SupervisedProcess;
import dev.sepia.activities.tofu.ApplyOutcome.Status;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.outbound.NameResolver;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.OutboundSettings;
import dev.sepia.core.source.GitCredential;
import dev.sepia.core.source.GitUrl;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The proxy resolves every name to loopback, and allows only the ports of this test's servers. */
class DownloadsTest {
    private static final String GIT_TOKEN = "marker-git-token";

    @TempDir
    Path root;

    @AutoClose
    private TestRegistry registry;

    @AutoClose
    private GitHttpsServer https;

    @AutoClose
    private GitSshServer ssh;

    @AutoClose
    private OutboundProxy proxy;

    private OutboundSettings outbound;
    private TestWorker worker;

    @BeforeEach
    void startServers() throws Exception {
        var authority = TestCertificateAuthority.create(root, "registry.test", "git.test");
        TestRepository child = TestRepository.create(root.resolve("child")).write("main.tf", """
                resource "terraform_data" "search" {
                  provisioner "local-exec" { command = "env; find /run/sepia /tmp" }
                }
                """);
        child.commit();
        registry = new TestRegistry(authority);
        https = GitHttpsServer.start(authority);
        https.serve("team/child.git", child);
        https.requireCredential("bot", GIT_TOKEN);
        ssh = new GitSshServer(root, child);
        List<String> allowed = List.of(registry.host(), "git.test:" + https.port(), "git.test:" + ssh.port());
        outbound = new OutboundSettings(allowed, List.of(), null, List.of(), authority.pemFile());
        proxy = proxy(outbound);
        worker = worker("first", null);
    }

    @Test
    void aPrivateProviderIsDownloadedOnceForEachScope() {
        PlanResult plan = planProvider("one", registry.host());
        planProvider("one", registry.host());
        assertThat(worker.apply(plan, access("one")).status()).isEqualTo(Status.SUCCEEDED);
        assertThat(registry.downloads).hasValue(1);

        assertThatThrownBy(() -> worker.plan(TestWorker.request(), "main.tf", usingProvider(registry.host())))
                .hasFieldOrPropertyWithValue("code", ErrorCode.FAILED_PRECONDITION)
                .hasMessageContaining("authentication");
        assertThat(worker("second", null).apply(plan, access("one")).status()).isEqualTo(Status.SUCCEEDED);
        assertThat(registry.downloads).hasValue(2);
    }

    @Test
    void aRunCannotChangeTheCache() {
        String vandal = usingProvider(registry.host()) + """
                resource "terraform_data" "writer" {
                  provisioner "local-exec" { command = "echo changed >>$(ls .terraform/providers/*/*/*/*/*/terraform-*)" }
                }
                """;

        ApplyOutcome outcome =
                worker.apply(worker.plan(PlanRequest.builder(access("one")), "main.tf", vandal), access("one"));

        assertThat(outcome.message()).contains("Read-only file system");
    }

    @Test
    void aWarmCacheNeitherTripsNorWeakensTheRepositorysLock() {
        planProvider("one", registry.host());
        String lock = "provider \"%s/acme/random\" {\n  version = \"1.0.0\"\n  hashes = [%s]\n}\n";
        String madeElsewhere = "\"h1:%s=\", \"zh:%s\"".formatted("A".repeat(43), registry.archiveHash());

        PlanResult plan = worker.plan(
                PlanRequest.builder(access("one")),
                "main.tf",
                usingProvider(registry.host()),
                ".terraform.lock.hcl",
                lock.formatted(registry.host(), madeElsewhere));

        assertThat(worker.apply(plan, access("one")).status()).isEqualTo(Status.SUCCEEDED);
        assertThat(worker.log).noneMatch(line -> line.level().equals("error"));
        assertThatThrownBy(() -> worker.plan(
                        PlanRequest.builder(access("one")),
                        "main.tf",
                        usingProvider(registry.host()),
                        ".terraform.lock.hcl",
                        lock.formatted(registry.host(), "\"zh:" + "0".repeat(64) + "\"")))
                .hasMessageContaining("checksums");
    }

    @Test
    void eightColdInstallsSurviveOneKilledInMidDownload() throws Exception {
        CountDownLatch stall = new CountDownLatch(1);
        registry.stall.set(stall);
        RunDirectory doomed = worker.checkout("main.tf", usingProvider(registry.host()));
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Future<PlanResult> killed = threads.submit(() ->
                    worker.tofu.plan(doomed, PlanRequest.builder(access("one")).build(), _ -> {}, () -> false));
            await().atMost(Duration.ofMinutes(1)).until(() -> registry.downloads.get() == 1);
            List<Future<PlanResult>> others = Stream.generate(
                            () -> threads.submit(() -> planProvider("one", registry.host())))
                    .limit(7)
                    .toList();
            doomed.processes().forEach(SupervisedProcess::kill);
            stall.countDown();

            assertThatThrownBy(killed::get).cause().hasFieldOrPropertyWithValue("code", ErrorCode.UNAVAILABLE);
            for (Future<PlanResult> other : others) {
                assertThat(other.get().diff().summary().add()).isEqualTo(1);
            }
        }
        assertThat(planProvider("one", registry.host()).providers()).hasSize(1);
    }

    @Test
    void aNetworkMirrorReplacesTheRegistry() {
        worker = worker("mirrored", URI.create("https://" + registry.host() + "/mirror"));

        assertThat(planProvider("one", "origin.test").providers())
                .containsExactly(new LockedProvider("origin.test/acme/random", "1.0.0"));
    }

    @Test
    void anOutageMayBeRetriedButARefusalMayNot() throws IOException {
        registry.down = true;
        https.failWith(500);
        assertThatThrownBy(() -> planProvider("one", registry.host()))
                .hasFieldOrPropertyWithValue("code", ErrorCode.UNAVAILABLE);
        assertThatThrownBy(() -> planChild(httpsUrl("team/child.git"), token("team")))
                .hasFieldOrPropertyWithValue("code", ErrorCode.UNAVAILABLE)
                .hasMessageNotContaining(GIT_TOKEN);

        proxy.close();
        proxy = proxy(OutboundSettings.allowing());
        assertThatThrownBy(() -> planProvider("one", registry.host()))
                .hasFieldOrPropertyWithValue("reason", "download_refused")
                .hasMessageContaining("sepia.outbound.allow");
        assertThatThrownBy(() -> planChild(httpsUrl("team/child.git"), token("team")))
                .hasFieldOrPropertyWithValue("reason", "download_refused");
    }

    @Test
    void aGitTokenServesItsPrefixAndOnlyDuringInit() throws IOException {
        assertThatThrownBy(() -> planChild(httpsUrl("team/child.git"), token("tea")))
                .hasMessageContaining("Git credential");
        assertThat(https.requests()).allMatch(request -> request.credential().isEmpty());

        PlanResult plan = planChild(httpsUrl("team/child.git"), token("team/child"));

        assertThat(worker.apply(plan, access("one", token("team"))).status()).isEqualTo(Status.SUCCEEDED);
        assertThat(worker.logText()).contains("HTTPS_PROXY").doesNotContain("GIT_CONFIG", "sepia-init", "/init", "***");
        try (Stream<Path> files = Files.walk(worker.directory.folder("runs"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContain(GIT_TOKEN);
            }
        }
    }

    @Test
    void aGitTokenWorksOnTheHostToo() {
        var credential = new GitCredential.Https(https.url(""), "bot", GIT_TOKEN);
        var access = new RunAccess(
                RunnerProfile.HOST,
                "one",
                ProviderCredentials.NONE,
                new InitCredentials(List.of(credential), Map.of()),
                Set.of());

        PlanResult plan = worker.plan(
                PlanRequest.builder(access),
                "main.tf",
                usingChild(https.url("team/child.git").value()));

        assertThat(plan.diff().resources()).hasSize(1);
    }

    @Test
    void anSshKeyServesItsPrefixOnTheKnownHost() throws IOException {
        String server = "ssh://git@git.test:" + ssh.port();
        String known = "[git.test]:" + ssh.port() + " ";
        var key = new GitCredential.Ssh(GitUrl.parse(server + "/team"), ssh.key("user"), known + ssh.key("host.pub"));
        var otherHost = new GitCredential.Ssh(key.urlPrefix(), ssh.key("user"), known + ssh.key("stranger.pub"));

        assertThat(planChild(server + "/team/child.git", key).diff().resources())
                .hasSize(1);
        assertThatThrownBy(() -> planChild(server + "/teams/child.git", key)).hasMessageContaining("no SSH credential");
        assertThatThrownBy(() -> planChild(server + "/team/child.git", otherHost))
                .hasMessageContaining("Host key verification failed");
    }

    private PlanResult planProvider(String scope, String host) {
        return worker.plan(PlanRequest.builder(access(scope)), "main.tf", usingProvider(host));
    }

    private PlanResult planChild(String url, GitCredential credential) {
        return worker.plan(PlanRequest.builder(access("one", credential)), "main.tf", usingChild(url));
    }

    private static String usingChild(String url) {
        return "module \"child\" { source = \"git::" + url + "\" }";
    }

    private static String usingProvider(String host) {
        return """
                terraform {
                  required_providers {
                    random = { source = "%s/acme/random" }
                  }
                }
                resource "random_pet" "pet" {}
                """.formatted(host);
    }

    private String httpsUrl(String path) {
        return "https://git.test:" + https.port() + "/" + path;
    }

    private GitCredential token(String prefix) {
        return new GitCredential.Https(GitUrl.parse(httpsUrl(prefix)), "bot", GIT_TOKEN);
    }

    private RunAccess access(String scope, GitCredential... git) {
        var credentials = new InitCredentials(List.of(git), Map.of(registry.host(), TestRegistry.TOKEN));
        return new RunAccess(RunnerProfile.SANDBOX, scope, ProviderCredentials.NONE, credentials, Set.of());
    }

    private TestWorker worker(String name, URI networkMirror) {
        return new TestWorker(root.resolve(name), proxy.socket(), new TofuSettings(null, networkMirror), outbound);
    }

    private OutboundProxy proxy(OutboundSettings settings) throws IOException {
        NameResolver loopback = _ -> List.of(InetAddress.getLoopbackAddress());
        return new OutboundProxy(
                root.toString(), new OutboundGuard(settings, InstallationMode.PRODUCTION, List.of(), loopback));
    }
}
