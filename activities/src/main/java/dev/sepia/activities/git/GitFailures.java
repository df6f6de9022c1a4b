package dev.sepia.activities.git;

import com.google.common.base.Ascii;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.source.GitCredential;
import dev.sepia.core.source.GitUrl;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns what Git printed into an error that names the cause. */
final class GitFailures {
    private static final Pattern REDIRECT = Pattern.compile("returned error: 30[12378]");
    private static final Pattern REFUSED_COMMIT =
            Pattern.compile("unadvertised object|not our ref|mismatched algorithms|expected sha/ref"
                    + "|object format|find remote ref HEAD");
    private static final Pattern AUTHENTICATION = Pattern.compile(
            "Authentication failed|could not read (Username|Password)|returned error: 40[13]|Permission denied \\(");
    private static final Pattern SERVER_TROUBLE = Pattern.compile("returned error: (5[0-9][0-9]|408|429)");
    private static final Pattern PROXY = Pattern.compile("CONNECT tunnel failed, response (4[0-9][0-9])|resolve proxy");
    private static final Pattern CERTIFICATE = Pattern.compile("(?i)SSL.* certificate|certificate verif|subject name");
    private static final Pattern TIMEOUT = Pattern.compile("(?i)timed out|timeout was|too slow|not responding");
    private static final Pattern REFUSED =
            Pattern.compile("Failed to connect|Connection refused|No route to host|Network is unreachable");
    private static final Pattern NO_REPOSITORY = Pattern.compile("(?i)repository.* not found|not be found"
            + "|does not appear to be a git|is this a git repository|returned error: 4|dumb http");
    private static final Pattern BROKEN_TRANSFER =
            Pattern.compile("(?i)RPC failed|early EOF|hung up|unexpected disconnect"
                    + "|connection (reset|closed)|closed by remote|empty reply|(recv|send) failure|transfer closed"
                    + "|bytes missing|unexpected eof|SSL_ERROR_SYSCALL|tunnel failed|broken pipe");

    private GitFailures() {}

    static boolean isRedirect(String errors) {
        return REDIRECT.matcher(errors).find();
    }

    static boolean isRefusedCommit(String errors) {
        return REFUSED_COMMIT.matcher(errors).find();
    }

    static SepiaException explain(GitUrl url, @Nullable GitCredential credential, String errors) {
        Matcher status = SERVER_TROUBLE.matcher(errors);
        if (status.find()) {
            return ErrorCode.UNAVAILABLE.exception(
                    "git_unavailable", "%s answered with HTTP %s. Try again later.".formatted(url, status.group(1)));
        }
        if (errors.contains("Host key verification failed")) {
            return failed(
                    "host_key_mismatch",
                    "The host key of %s is not among the credential's known hosts. If the server's owner confirms a"
                            + " new key, store the credential again with it.",
                    url);
        }
        if (errors.contains("Load key ")) {
            return failed("authentication_failed", "The private key for %s is damaged. Store it again.", url);
        }
        if (AUTHENTICATION.matcher(errors).find()) {
            return credential == null ? noCredential(url) : rejected(url, credential);
        }
        if (PROXY.matcher(errors).find()) {
            return failed(
                    "proxy_refused", "The proxy gave no way to %s. Have an operator check sepia.outbound.proxy.", url);
        }
        if (CERTIFICATE.matcher(errors).find()) {
            return failed(
                    "untrusted_certificate",
                    "The TLS certificate of %s is expired, for another name, or from an unknown authority. An operator"
                            + " can add a private authority with sepia.outbound.ca-file.",
                    url);
        }
        if (TIMEOUT.matcher(errors).find()) {
            return ErrorCode.UNAVAILABLE.exception("git_timeout", url + " did not answer in time. Try again later.");
        }
        if (REFUSED.matcher(errors).find()) {
            return failed(
                    "host_unreachable",
                    "Could not connect to %s. Check the host and port, and that the server is up.",
                    url);
        }
        if (NO_REPOSITORY.matcher(errors).find()) {
            return noRepository(url);
        }
        if (errors.contains("dubious ownership")) {
            return failed("git_failed", "%s belongs to another user of this machine. Use a clone of your own.", url);
        }
        if (BROKEN_TRANSFER.matcher(errors).find()) {
            return interruptedTransfer(url);
        }
        // A server that has seen a credential could repeat it in any encoding, so its words are not passed on.
        return credential == null
                ? unexpected(url, errors)
                : failed("git_failed", "Git could not read %s. Try `git ls-remote` with the same credential.", url);
    }

    static SepiaException unexpected(GitUrl url, String errors) {
        String firstLine = errors.lines().findFirst().orElse("no message");
        return ErrorCode.FAILED_PRECONDITION.exception(
                "git_failed", "Git could not read %s (%s).".formatted(url, Ascii.truncate(firstLine, 300, "...")));
    }

    static SepiaException noCredential(GitUrl url) {
        return failed(
                "authentication_failed",
                "%s needs authentication, or does not exist. Check the URL, or have an admin store a Git credential"
                        + " whose prefix covers it.",
                url);
    }

    static SepiaException noRepository(GitUrl url) {
        String hint = url.scheme() == GitUrl.Scheme.FILE
                ? "Give the repository's top directory, and a module's directory as the path."
                : "Check the URL; a private repository also looks like this without a credential that may read it.";
        return ErrorCode.NOT_FOUND.exception("repository_not_found", url + " is not a Git repository. " + hint);
    }

    static SepiaException interruptedTransfer(GitUrl url) {
        return ErrorCode.UNAVAILABLE.exception(
                "git_unavailable", "The connection to " + url + " broke. Try again later.");
    }

    private static SepiaException rejected(GitUrl url, GitCredential credential) {
        String hint = credential instanceof GitCredential.Ssh ? "has no passphrase" : "has not expired";
        return ErrorCode.FAILED_PRECONDITION.exception(
                "authentication_failed",
                "Authentication failed at %s with the %s. Check that it %s and may read the repository."
                        .formatted(url, credential, hint));
    }

    private static SepiaException failed(String reason, String message, GitUrl url) {
        return ErrorCode.FAILED_PRECONDITION.exception(reason, message.replace("%s", url.value()));
    }
}
