package dev.sepia.cli.shell;

/** The exit codes that scripts can rely on. */
public enum Exit {
    OK(0),
    FAILED(1),
    USAGE(2),
    WAITING(3),
    UNAUTHORIZED(4),
    UNREACHABLE(5),
    DRIFTED(6);

    private final int code;

    Exit(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    /** Ends the command with a message that says what was wrong and what to do next. */
    public CommandException because(String message) {
        return new CommandException(this, message);
    }
}
