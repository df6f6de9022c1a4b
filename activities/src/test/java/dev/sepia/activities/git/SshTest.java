package dev.sepia.activities.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.Programs;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.source.GitCredential;
import dev.sepia.core.source.GitUrl;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.keyprovider.FileKeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.command.AbstractCommandSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SshTest extends GitTest {
    @AutoClose
    SshServer sshServer;

    private TestRepository app;
    private GitUrl url;

    @BeforeEach
    void startSshServer() throws IOException {
        for (String name : List.of("host", "user", "stranger")) {
            Programs.run(directory, "ssh-keygen", "-q", "-t", "ecdsa", "-N", "", "-C", "", "-f", name);
        }
        app = module("app");
        String userKey = read("user.pub").strip();
        sshServer = SshServer.setUpDefaultServer();
        sshServer.setHost("127.0.0.1");
        sshServer.setKeyPairProvider(new FileKeyPairProvider(directory.resolve("host")));
        sshServer.setPublickeyAuthenticator((user, key, _) ->
                user.equals("git") && PublicKeyEntry.toString(key).equals(userKey));
        sshServer.setCommandFactory((_, command) -> new UploadPack(command));
        sshServer.start();
        url = GitUrl.parse("ssh://git@git.test:" + sshServer.getPort() + "/team/app.git");
    }

    @Test
    void checksOutWithAKeySavedOnWindows() throws IOException {
        String commit = app.commit();
        String key = "\uFEFF" + read("user").strip().replace("\n", "\r\n");

        assertThat(checkout(url, "main", credential(key, "host.pub"))).isEqualTo(commit);
        assertThat(files.resolve("main.tf")).hasContent("app");
    }

    @Test
    void refusesAServerWithAnotherHostKey() {
        assertFails("host_key_mismatch", () -> checkout(url, null, credential(read("user"), "stranger.pub")));
    }

    @Test
    void saysWhatIsWrongWithTheCredential() {
        assertThat(assertFails("authentication_failed", () -> checkout(url, null)))
                .hasMessageContaining("store a Git credential");
        assertThat(assertFails(
                        "authentication_failed", () -> checkout(url, null, credential(read("stranger"), "host.pub"))))
                .hasMessageContaining("SSH credential for");
        assertThat(assertFails(
                        "authentication_failed",
                        () -> checkout(url, null, credential(read("user").replaceFirst("\n.*", ""), "host.pub"))))
                .hasMessageContaining("damaged");
    }

    @Test
    void passesTheGuardToo() {
        git = client(InstallationMode.PRODUCTION, allowing(), GitLimits.STANDARD);

        assertFails("outbound_refused", () -> checkout(url, null, credential(read("user"), "host.pub")));
    }

    private GitCredential credential(String privateKey, String hostKey) throws IOException {
        return new GitCredential.Ssh(url.resolve("../"), privateKey, "[git.test]:" + url.port() + " " + read(hostKey));
    }

    private String read(String name) throws IOException {
        return Files.readString(directory.resolve(name));
    }

    private final class UploadPack extends AbstractCommandSupport {
        UploadPack(String command) {
            super(command, null);
        }

        @Override
        public void run() {
            try {
                assertThat(getCommand()).isEqualTo("git-upload-pack '/team/app.git'");
                Process process = Programs.command(app.directory(), List.of("git", "upload-pack", "."))
                        .start();
                Thread.ofVirtual().start(() -> copy(getInputStream(), process.getOutputStream()));
                copy(process.getInputStream(), getOutputStream());
                onExit(process.onExit().join().exitValue());
            } catch (IOException | AssertionError e) {
                onExit(1, e.toString());
            }
        }

        private static void copy(InputStream from, OutputStream to) {
            byte[] buffer = new byte[8192];
            try (to) {
                for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
                    to.write(buffer, 0, count);
                    to.flush();
                }
            } catch (IOException _) {
                // The other side has hung up, which ends the copy too.
            }
        }
    }
}
