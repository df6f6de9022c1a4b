package dev.sepia.core.error;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** An error whose message is shown to users: it says what was wrong, where, and what to do next, and holds no secret. */
public final class SepiaException extends RuntimeException {
    private final ErrorCode code;
    private final String reason;

    SepiaException(ErrorCode code, String reason, String message) {
        super(message);
        this.code = code;
        this.reason = reason;
    }

    public ErrorCode code() {
        return code;
    }

    public String reason() {
        return reason;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    /** Keeps the cause for the operator's log. Users see the message alone. */
    @CanIgnoreReturnValue
    public SepiaException causedBy(Throwable cause) {
        initCause(cause);
        return this;
    }
}
