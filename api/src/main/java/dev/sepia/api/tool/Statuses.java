package dev.sepia.api.tool;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Json;
import dev.sepia.core.json.WireEnum;
import java.util.EnumSet;
import org.jspecify.annotations.Nullable;

/** Reads the {@code status} parameter of a list. */
public final class Statuses {
    private Statuses() {}

    public static <S extends Enum<S> & WireEnum> @Nullable S parse(Class<S> type, @Nullable String typed) {
        if (typed == null) {
            return null;
        }
        return EnumSet.allOf(type).stream()
                .filter(status -> status.wireName().equalsIgnoreCase(typed.strip()))
                .findFirst()
                .orElseThrow(() -> ErrorCode.INVALID_ARGUMENT.exception(
                        "status must be one of " + Json.MAPPER.writeValueAsString(type.getEnumConstants()) + "."));
    }
}
