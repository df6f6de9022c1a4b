package dev.sepia.activities.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.sun.net.httpserver.HttpServer;
import dev.sepia.activities.proxy.OutboundProxy;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.outbound.NameResolver;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.OutboundSettings;
import dev.sepia.core.outbound.OutboundTrust;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SandboxTest {
    @TempDir
    Path root;

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer allowed;
    private HttpServer disallowed;
    private OutboundProxy proxy;
    private RunDirectories runs;
    private RunDirectory run;
    private Sandbox sandbox;

    @BeforeEach
    void start() throws Exception {
        allowed = server("allowed");
        disallowed = server("disallowed");
        proxy = proxy();
        WorkerDirectory worker = new WorkerDirectory(root);
        runs = new RunDirectories(worker);
        run = runs.create("mine");
        OutboundSettings settings = OutboundSettings.allowing();
        sandbox = new Sandbox(worker, proxy.socket(), settings, new OutboundTrust(settings));
    }

    @AfterEach
    void stop() throws Exception {
        runs.list().forEach(runs::delete);
        proxy.close();
        allowed.stop(0);
        disallowed.stop(0);
    }

    @ParameterizedTest
    @EnumSource(names = {"SANDBOX", "SANDBOX_OPEN"})
    void aCommandFindsNothingOfTheWorkerOrOfOtherRuns(RunnerProfile profile) throws IOException {
        UntrustedFiles.write(root.resolve("marker-keyset.json"), "key");
        UntrustedFiles.write(runs.create("other").source().resolve("marker-other"), "");
        UntrustedFiles.write(run.privateFile("marker-private"), "");
        UntrustedFiles.write(run.source().resolve("marker-own"), "");

        String seen = output(start(profile, """
                find /tmp /run /home /sepia /etc %s -name 'marker-*'
                cat /proc/[0-9]*/environ /proc/[0-9]*/comm
                grep CapEff /proc/self/status
                [ -w /usr/bin ] || [ -w /run/sepia ] && echo writable || echo read-only
                """.formatted(root)));

        assertThat(seen)
                .contains("/sepia/source/marker-own", "GIVEN=value", "CapEff:\t0000000000000000", "read-only")
                .doesNotContain("marker-keyset", "marker-other", "marker-private", "SEPIA_", "java\n");
    }

    @Test
    void theProxyIsTheOnlyWayOutAndItIsGuarded() throws IOException {
        output(start(RunnerProfile.SANDBOX, """
                git ls-remote %s/proxied
                git ls-remote %s/proxied
                no_proxy='*' git ls-remote %1$s/direct
                """.formatted(url(allowed), url(disallowed))));

        assertThat(requests).containsExactly("allowed proxied");
    }

    @Test
    void anOpenSandboxSharesTheWorkersNetwork() throws IOException {
        output(start(RunnerProfile.SANDBOX_OPEN, "git ls-remote " + url(disallowed) + "/direct"));

        assertThat(requests).containsExactly("disallowed direct");
    }

    @Test
    void aRunningCommandFindsTheProxyOfARestartedWorker() throws Exception {
        SupervisedProcess process = start(
                RunnerProfile.SANDBOX,
                "git ls-remote %s/before; until [ -e go ]; do sleep 0.05; done; git ls-remote %1$s/after"
                        .formatted(url(allowed)));
        await().atMost(Duration.ofMinutes(1)).until(() -> !requests.isEmpty());

        proxy.close();
        proxy = proxy();
        UntrustedFiles.write(run.source().resolve("go"), "");
        output(process);

        assertThat(requests).containsExactly("allowed before", "allowed after");
    }

    @Test
    void deletingARunRemovesReadOnlyTreesAndFollowsNoLink() throws IOException {
        Path outside = root.resolve("outside/file");
        UntrustedFiles.write(outside, "kept");
        output(start(
                RunnerProfile.SANDBOX,
                "mkdir -p a/b; ln -s %s a/b/link; chmod 0 a/b a".formatted(outside.getParent())));

        runs.delete(run);

        assertThat(runs.list()).isEmpty();
        assertThat(outside).hasContent("kept");
    }

    @Test
    void aWorkerDirectoryThatSandboxesCouldReadIsRefusedWithItsRemedy() {
        Bubblewrap exposed = new Bubblewrap(Path.of("/usr/share/sepia"), proxy.socket());

        assertThatThrownBy(exposed::selfTest)
                .hasFieldOrPropertyWithValue("reason", "sandbox_unavailable")
                .hasMessageContaining("sepia.worker.directory");
    }

    private SupervisedProcess start(RunnerProfile profile, String script) {
        return sandbox.start(
                run,
                "script",
                new Command(
                        profile,
                        Path.of("/bin/sh"),
                        List.of("-c", script),
                        run.source(),
                        Map.of("GIVEN", "value"),
                        List.of(),
                        true));
    }

    @CanIgnoreReturnValue
    private static String output(SupervisedProcess process) throws IOException {
        assertThat(process.awaitExit(Duration.ofMinutes(1))).isTrue();
        return Files.readString(process.output());
    }

    private OutboundProxy proxy() throws Exception {
        var settings =
                OutboundSettings.allowing("127.0.0.1:" + allowed.getAddress().getPort());
        return new OutboundProxy(
                root.toString(),
                new OutboundGuard(settings, InstallationMode.PRODUCTION, List.of(), NameResolver.SYSTEM));
    }

    private HttpServer server(String name) throws IOException {
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
                    requests.add(name + " "
                            + Path.of(exchange.getRequestURI().getPath()).getName(0));
                    exchange.sendResponseHeaders(404, -1);
                    exchange.close();
                });
        server.start();
        return server;
    }

    private static String url(HttpServer server) {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }
}
