package dev.sepia.activities.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.activities.fixtures.GitHttpsServer;
import dev.sepia.activities.fixtures.TestCertificateAuthority;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.activities.sandbox.WorkerDirectory;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.OutboundHttp;
import dev.sepia.core.outbound.OutboundSettings;
import dev.sepia.core.outbound.OutboundTrust;
import dev.sepia.core.source.GitCredential;
import dev.sepia.core.source.GitRef;
import dev.sepia.core.source.GitUrl;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A client that trusts a server of the test's own, and to which git.test is the only host name, for 127.0.0.1. */
abstract class GitTest {
    static final String TOKEN = "marker-7f3a9c-token";
    static TestCertificateAuthority authority;

    @TempDir
    Path directory;

    @AutoClose
    GitHttpsServer server;

    GitClient git;
    Path files;
    private final List<OutboundHttp> httpClients = new ArrayList<>();
    private int checkouts;

    @BeforeAll
    static void createAuthority(@TempDir Path parent) {
        authority = TestCertificateAuthority.create(parent, "git.test");
    }

    @BeforeEach
    void startServer() {
        server = GitHttpsServer.start(authority);
        git = client(GitLimits.STANDARD);
    }

    @AfterEach
    void closeHttpClients() throws IOException {
        for (OutboundHttp http : httpClients) {
            http.close();
        }
    }

    GitClient client(GitLimits limits) {
        return client(InstallationMode.DEVELOPMENT, allowing("127.0.0.1"), limits);
    }

    GitClient client(InstallationMode mode, OutboundSettings settings, GitLimits limits) {
        OutboundGuard guard = new OutboundGuard(settings, mode, List.of(), name -> {
            if (!name.equals("git.test")) {
                throw new UnknownHostException(name);
            }
            return List.of(InetAddress.ofLiteral("127.0.0.1"));
        });
        OutboundTrust trust = new OutboundTrust(settings);
        httpClients.add(new OutboundHttp(guard, trust));
        return new GitClient(new Transports(mode, guard, trust, httpClients.getLast()), limits, worker());
    }

    /** Its name has characters that mean something to ssh. */
    WorkerDirectory worker() {
        return new WorkerDirectory(directory.resolve("worker 100%"));
    }

    static OutboundSettings allowing(String... allow) {
        return new OutboundSettings(List.of(allow), List.of(), null, List.of(), authority.pemFile());
    }

    TestRepository repository(String name) {
        return TestRepository.create(directory.resolve(name));
    }

    /** A repository with one commit, whose main.tf holds the repository's name. */
    TestRepository module(String name) {
        TestRepository repository = repository(name).write("main.tf", name);
        repository.commit();
        return repository;
    }

    /** Checks out into a new directory, which {@link #files} then names. */
    @CanIgnoreReturnValue
    String checkout(GitUrl url, @Nullable String ref, GitCredential... credentials) {
        files = directory.resolve("checkout-" + ++checkouts);
        return git.checkout(url, ref == null ? null : GitRef.parse(ref), List.of(credentials), files)
                .commit();
    }

    @CanIgnoreReturnValue
    static SepiaException assertFails(String reason, ThrowingCallable action) {
        SepiaException failure = catchThrowableOfType(SepiaException.class, action);
        assertThat(failure).as("a failure with the reason " + reason).isNotNull();
        assertThat(failure.reason()).as(failure.getMessage()).isEqualTo(reason);
        return failure;
    }
}
