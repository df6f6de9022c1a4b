package dev.sepia.activities.tofu;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Why a command failed, in OpenTofu's own words, with secrets masked. */
record CommandFailure(String message, int exitStatus) {
    static final int NO_STATUS = -1;

    private static final Pattern TRANSIENT = Pattern.compile(
            "(?i)timeout|timed out|deadline exceeded|connection (refused|reset)|temporary failure|failed to connect|could not connect"
                    + "|host name \\S+ was not found|bad gateway|service unavailable|internal server error|too many requests|\\bEOF\\b"
                    + "|(error|status|code|response):? (429|50[0234])");
    private static final Pattern DOWNLOAD = Pattern.compile(
            "Failed to (resolve|query|install|download|retrieve)|Error accessing remote module registry");
    private static final Pattern REFUSED = Pattern.compile("Sepia does not connect|tunnel failed, response 403");
    private static final Pattern REFUSED_VALUE = Pattern.compile("Invalid value for (input )?variable");
    private static final Pattern REQUIRED_VARIABLE = Pattern.compile("Use a -var or -var-file command line argument");

    /** OpenTofu exits with 1 after an error that it has handled. Anything else is a signal or a crash. */
    boolean wasKilled() {
        return exitStatus != 1;
    }

    SepiaException ofPlan() {
        return ofPlan("plan_failed");
    }

    /** Each provider has its own words for an id that it refuses, so any error is put down to the imports. */
    SepiaException ofImportingPlan() {
        return ofPlan("import_failed");
    }

    private SepiaException ofPlan(String reason) {
        if (wasKilled()) {
            return killed();
        }
        Matcher required = REQUIRED_VARIABLE.matcher(message);
        if (required.find()) {
            return ErrorCode.INVALID_ARGUMENT.exception(
                    "missing_variable", required.replaceAll("Use the Capsule's variables"));
        }
        if (REFUSED_VALUE.matcher(message).find()) {
            return ErrorCode.INVALID_ARGUMENT.exception("invalid_variable", message);
        }
        return other(reason);
    }

    SepiaException ofInit() {
        if (wasKilled()) {
            return killed();
        }
        if (REFUSED.matcher(message).find()) {
            return ErrorCode.FAILED_PRECONDITION.exception(
                    "download_refused",
                    message.contains("sepia.outbound")
                            ? message
                            : message + "\nAn operator can add a private address to sepia.outbound.allow.");
        }
        if (message.contains("terminal prompts disabled")) {
            return ErrorCode.FAILED_PRECONDITION.exception(
                    "authentication_failed",
                    message + "\nAsk an admin to store a Git credential that covers this URL.");
        }
        return DOWNLOAD.matcher(message).find() && TRANSIENT.matcher(message).find()
                ? ErrorCode.UNAVAILABLE.exception("download_failed", message)
                : other("init_failed");
    }

    private SepiaException other(String reason) {
        if (message.contains("Unencrypted method is forbidden")) {
            return ErrorCode.FAILED_PRECONDITION.exception(
                    "encryption_enforced",
                    "The module enforces its own encryption, and Sepia must be able to read state and plans, which it"
                            + " seals itself. Remove `enforced = true` from the encryption block.");
        }
        return ErrorCode.FAILED_PRECONDITION.exception(reason, message);
    }

    private SepiaException killed() {
        return ErrorCode.UNAVAILABLE.exception(
                "tofu_killed", ("OpenTofu crashed or was killed, perhaps for lack of memory. " + message).strip());
    }
}
