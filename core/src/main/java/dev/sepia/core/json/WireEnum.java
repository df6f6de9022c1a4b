package dev.sepia.core.json;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum that users read and write in lower case. */
public interface WireEnum {
    String name();

    @JsonValue
    default String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
