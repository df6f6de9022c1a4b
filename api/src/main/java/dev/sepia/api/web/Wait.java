package dev.sepia.api.web;

import java.time.Duration;

/** The {@code wait} parameter: how long to hold the reply for a Run to end or need a person. */
public record Wait(Duration time) {
    public static final Wait NONE = new Wait(Duration.ZERO);

    private static final int LONGEST_SECONDS = 300;

    public static Wait ofSeconds(int seconds) {
        return new Wait(Duration.ofSeconds(Math.min(seconds, LONGEST_SECONDS)));
    }
}
