package dev.sepia.core.run;

import java.time.Instant;

/** One line of a Run's log, with known secrets masked already. */
public record LogLine(Instant at, String level, String message) {}
