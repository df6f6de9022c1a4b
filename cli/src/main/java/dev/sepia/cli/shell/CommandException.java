package dev.sepia.cli.shell;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** A failure that the user can act on. It is shown as its message alone, without a stack trace. */
public final class CommandException extends RuntimeException {
    private final Exit exit;

    CommandException(Exit exit, String message) {
        super(message);
        this.exit = exit;
    }

    public Exit exit() {
        return exit;
    }

    @CanIgnoreReturnValue
    public CommandException causedBy(Throwable cause) {
        initCause(cause);
        return this;
    }
}
