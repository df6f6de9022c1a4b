package dev.sepia.activities.tofu;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Why a command failed, in OpenTofu's own words, with secrets masked. */
record Failure(String message, int exitStatus) {
    static final int NO_STATUS = -1;

    private static final Pattern TRANSIENT = Pattern.compile(
            "(?i)timeout|timed out|deadline exceeded|connection (refused|reset)|temporary failure|failed to connect"
                    + "|bad gateway|service unavailable|internal server error|too many requests|\\bEOF\\b"
                    + "|(error|status|code|response):? (429|50[0234])");
    private static final Pattern REFUSED = Pattern.compile("(?m)\": Forbidden|response 403|socat.*Forbidden");
    private static final Pattern REQUIRED_VARIABLE = Pattern.compile("Use a -var or -var-file command line argument");

    /** OpenTofu exits with 1 after an error that it has handled. Anything else is a signal or a crash. */
    boolean wasKilled() {
        return exitStatus != 1;
    }

    SepiaException ofPlan() {
        if (wasKilled()) {
            return killed();
        }
        Matcher required = REQUIRED_VARIABLE.matcher(message);
        if (required.find()) {
            return ErrorCode.INVALID_ARGUMENT.exception(
                    "missing_variable", required.replaceAll("Use the Capsule's variables"));
        }
        return ErrorCode.FAILED_PRECONDITION.exception("plan_failed", message);
    }

    SepiaException ofInit() {
        if (wasKilled()) {
            return killed();
        }
        if (REFUSED.matcher(message).find()) {
            return ErrorCode.FAILED_PRECONDITION.exception(
                    "download_refused",
                    message
                            + "\nIf the server has a private address, an operator must list it in sepia.outbound.allow.");
        }
        boolean downloading = message.contains("://") || message.contains("Failed to install provider");
        return downloading && TRANSIENT.matcher(message).find()
                ? ErrorCode.UNAVAILABLE.exception("download_failed", message)
                : ErrorCode.FAILED_PRECONDITION.exception("init_failed", message);
    }

    private SepiaException killed() {
        return ErrorCode.UNAVAILABLE.exception(
                "tofu_killed", ("OpenTofu crashed or was killed, perhaps for lack of memory. " + message).strip());
    }
}
