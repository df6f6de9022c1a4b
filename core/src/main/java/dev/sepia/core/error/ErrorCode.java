package dev.sepia.core.error;

import java.util.Locale;

/** The category of an error. It decides the HTTP status, and whether a workflow step is tried again by itself. */
public enum ErrorCode {
    INVALID_ARGUMENT,
    UNAUTHENTICATED,
    FORBIDDEN,
    NOT_FOUND,
    ALREADY_EXISTS,
    CONFLICT,
    IDEMPOTENCY_CONFLICT,
    FAILED_PRECONDITION,
    RESOURCE_EXHAUSTED,
    /** The same request may work a moment later. This is the only category that is retried automatically. */
    UNAVAILABLE;

    /** An exception whose reason is the category itself. */
    public SepiaException exception(String message) {
        return exception(wireName(), message);
    }

    /** An exception with a snake_case reason, such as {@code unknown_ref}, that a program can branch on. */
    public SepiaException exception(String reason, String message) {
        return new SepiaException(this, reason, message);
    }

    public String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
