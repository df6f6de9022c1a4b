package dev.sepia.gateway.upstream;

/** A server gave no usable answer. The message completes "The server ..." and holds nothing that the server wrote. */
public final class ServerFailure extends Exception {
    private final boolean mayHaveRun;

    private ServerFailure(String message, boolean mayHaveRun) {
        super(message);
        this.mayHaveRun = mayHaveRun;
    }

    public static ServerFailure beforeRunning(String message) {
        return new ServerFailure(message, false);
    }

    static ServerFailure afterSending(String message) {
        return new ServerFailure(message, true);
    }

    ServerFailure onceSent() {
        return afterSending(reason());
    }

    /** Whether the server may have acted on the request. */
    public boolean mayHaveRun() {
        return mayHaveRun;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
