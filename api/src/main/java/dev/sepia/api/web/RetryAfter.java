package dev.sepia.api.web;

import dev.sepia.core.account.Throttle;
import java.util.Optional;

/** The seconds that a refused client is told to wait. */
public final class RetryAfter {
    private RetryAfter() {}

    /** Empty for a status that waiting does not mend. */
    public static Optional<String> of(int status) {
        return switch (status) {
            case 429 -> Optional.of(Long.toString(Throttle.WINDOW.toSeconds()));
            case 503 -> Optional.of("1");
            default -> Optional.empty();
        };
    }
}
