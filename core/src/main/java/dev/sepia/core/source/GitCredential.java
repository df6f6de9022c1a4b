package dev.sepia.core.source;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What Sepia presents to the Git repositories under one URL prefix, and to no others. */
public sealed interface GitCredential {
    GitUrl urlPrefix();

    /** The credential with the longest prefix that the URL is under. */
    static Optional<GitCredential> bestFor(GitUrl url, List<GitCredential> credentials) {
        return url.closestOf(credentials.stream(), GitCredential::urlPrefix);
    }

    /** A user name with a token or password. Spaces and line ends around either are dropped. */
    record Https(GitUrl urlPrefix, String username, String token) implements GitCredential {
        private static final Pattern ONE_LINE = Pattern.compile("\\P{C}{1,8192}");

        public Https {
            username = username.strip();
            token = token.strip();
            if (urlPrefix.scheme() != GitUrl.Scheme.HTTPS && urlPrefix.scheme() != GitUrl.Scheme.HTTP) {
                throw invalid("A token needs an https:// URL prefix, not " + urlPrefix + ".");
            }
            if (!ONE_LINE.matcher(username).matches() || username.contains(":")) {
                throw invalid("The user name must be one line without a colon. Most forges accept any with a token.");
            }
            if (!ONE_LINE.matcher(token).matches()) {
                throw invalid("The token must be one line of at most 8,192 characters.");
            }
        }

        @Override
        public String toString() {
            return "HTTPS credential for " + urlPrefix;
        }
    }

    /** A private key without a passphrase, and the server's public keys as lines of a known_hosts file. */
    record Ssh(GitUrl urlPrefix, String privateKey, String knownHosts) implements GitCredential {
        private static final int MAX_LENGTH = 65_536;

        public Ssh {
            privateKey = asOpenSshReadsIt(privateKey);
            knownHosts = asOpenSshReadsIt(knownHosts);
            if (urlPrefix.scheme() != GitUrl.Scheme.SSH) {
                throw invalid("A private key needs an SSH URL prefix, such as ssh://git.example.com/team.");
            }
            if (privateKey.length() > MAX_LENGTH || knownHosts.length() > MAX_LENGTH) {
                throw invalid("The private key and the known hosts may have 64 KiB each.");
            }
            if (!privateKey.startsWith("-----BEGIN ") || !privateKey.endsWith("PRIVATE KEY-----\n")) {
                throw invalid("The private key must be the whole file that starts with -----BEGIN, not the .pub file.");
            }
            if (knownHosts.isBlank()) {
                throw invalid("The server's host key is missing. Give the lines that `ssh-keyscan -p "
                        + urlPrefix.port() + " " + urlPrefix.host()
                        + "` prints, after comparing them with the keys that the server's owner publishes.");
            }
        }

        private static String asOpenSshReadsIt(String file) {
            return file.replace("\uFEFF", "").strip().lines().collect(Collectors.joining("\n", "", "\n"));
        }

        @Override
        public String toString() {
            return "SSH credential for " + urlPrefix;
        }
    }

    private static SepiaException invalid(String message) {
        return ErrorCode.INVALID_ARGUMENT.exception("invalid_git_credential", message);
    }
}
