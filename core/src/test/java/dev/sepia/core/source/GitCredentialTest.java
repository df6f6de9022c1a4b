package dev.sepia.core.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class GitCredentialTest {
    private static final GitUrl HTTPS = GitUrl.parse("https://git.test/team");
    private static final GitUrl SSH = GitUrl.parse("git@git.test:team");
    private static final String KEY = "-----BEGIN OPENSSH PRIVATE KEY-----\nmarker\n-----END OPENSSH PRIVATE KEY-----";

    @Test
    void printsNoSecret() {
        assertThat(List.of(
                                new GitCredential.Https(HTTPS, "marker", "marker"),
                                new GitCredential.Ssh(SSH, KEY, "host key"))
                        .toString())
                .contains("git.test")
                .doesNotContain("marker");
    }

    @Test
    void dropsTheLineEndOfAPastedToken() {
        assertThat(new GitCredential.Https(HTTPS, "me", "token\r\n").token()).isEqualTo("token");
    }

    @Test
    void refusesWhatCouldNeverWork() {
        assertThatThrownBy(() -> new GitCredential.Https(SSH, "me", "token")).hasMessageContaining("https://");
        assertThatThrownBy(() -> new GitCredential.Https(HTTPS, "me", "two\nlines"))
                .hasMessageContaining("one line");
        assertThatThrownBy(() -> new GitCredential.Ssh(HTTPS, KEY, "host key")).hasMessageContaining("SSH URL");
        assertThatThrownBy(() -> new GitCredential.Ssh(SSH, "ssh-ed25519 AAAA", "host key"))
                .hasMessageContaining(".pub");
        assertThatThrownBy(() -> new GitCredential.Ssh(SSH, KEY, " "))
                .hasMessageContaining("ssh-keyscan -p 22 git.test");
    }
}
