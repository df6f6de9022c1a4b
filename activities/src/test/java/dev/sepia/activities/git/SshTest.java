package dev.sepia.activities.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.GitSshServer;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.source.GitCredential;
import dev.sepia.core.source.GitUrl;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SshTest extends GitTest {
    @AutoClose
    GitSshServer sshServer;

    private TestRepository app;
    private GitUrl url;

    @BeforeEach
    void startSshServer() throws IOException {
        app = module("app");
        sshServer = new GitSshServer(directory, app);
        url = GitUrl.parse("ssh://git@git.test:" + sshServer.port() + "/team/app.git");
    }

    @Test
    void checksOutWithAKeySavedOnWindows() throws IOException {
        String commit = app.commit();
        String key = "\uFEFF" + sshServer.key("user").strip().replace("\n", "\r\n");

        assertThat(checkout(url, "main", credential(key, "host.pub"))).isEqualTo(commit);
        assertThat(files.resolve("main.tf")).hasContent("app");
    }

    @Test
    void refusesAServerWithAnotherHostKey() {
        assertFails("host_key_mismatch", () -> checkout(url, null, credential(sshServer.key("user"), "stranger.pub")));
    }

    @Test
    void saysWhatIsWrongWithTheCredential() {
        assertThat(assertFails("authentication_failed", () -> checkout(url, null)))
                .hasMessageContaining("store a Git credential");
        assertThat(assertFails(
                        "authentication_failed",
                        () -> checkout(url, null, credential(sshServer.key("stranger"), "host.pub"))))
                .hasMessageContaining("SSH credential for");
        assertThat(assertFails(
                        "authentication_failed",
                        () -> checkout(
                                url, null, credential(sshServer.key("user").replaceFirst("\n.*", ""), "host.pub"))))
                .hasMessageContaining("damaged");
    }

    @Test
    void passesTheGuardToo() {
        git = client(InstallationMode.PRODUCTION, allowing(), GitLimits.STANDARD);

        assertFails("outbound_refused", () -> checkout(url, null, credential(sshServer.key("user"), "host.pub")));
    }

    @Test
    void aKeyThatAKilledWorkerLeftIsRemovedAtItsNextStart() throws IOException {
        var neverClosed = new ScratchRepository(worker().folder("git"), new Budget(GitLimits.STANDARD));
        Path key = neverClosed.write("key", sshServer.key("user"));

        git = client(GitLimits.STANDARD);

        assertThat(key).doesNotExist();
    }

    private GitCredential credential(String privateKey, String hostKey) throws IOException {
        return new GitCredential.Ssh(
                url.resolve("../"), privateKey, "[git.test]:" + url.port() + " " + sshServer.key(hostKey));
    }
}
