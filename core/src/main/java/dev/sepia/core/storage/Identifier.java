package dev.sepia.core.storage;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** A typed id. Implement it with a record of one {@code String value}, which is then a string in JSON and in SQL. */
public interface Identifier extends StoredAsText {
    /** A regular expression for what {@link #next} adds to a prefix. */
    String AFTER_PREFIX = "_[0-9a-f]{20}";

    String SHAPE = "[a-z]+" + AFTER_PREFIX;

    @Override
    @JsonValue
    String value();

    /** The prefix and 20 hex digits. The first 13 are the time in microseconds, so ids sort by creation. */
    static String next(String prefix) {
        HexFormat hex = HexFormat.of();
        long microseconds = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
        int random = ThreadLocalRandom.current().nextInt();
        return prefix + "_" + hex.toHexDigits(microseconds).substring(3)
                + hex.toHexDigits(random).substring(1);
    }
}
