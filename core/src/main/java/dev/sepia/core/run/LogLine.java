package dev.sepia.core.run;

import java.time.Instant;

/**
 * One line of a Run's log, with known secrets masked already.
 *
 * @param level info, warn or error
 */
public record LogLine(Instant at, String level, String message) {
    public static LogLine now(String level, String message) {
        return new LogLine(Instant.now(), level, message);
    }
}
