package dev.sepia.api.web;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Fields;
import dev.sepia.core.json.Json;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.server.resource.web.DefaultBearerTokenResolver;

/** Reads the parts of a request that have no type of their own. */
public final class Requests {
    private Requests() {}

    public static int number(HttpServletRequest request, String name, int absent) {
        String text = request.getParameter(name);
        if (text == null) {
            return absent;
        }
        if (!text.matches("[0-9]{1,9}")) {
            throw ErrorCode.INVALID_ARGUMENT.exception(name + " must be a whole number.");
        }
        return Integer.parseInt(text);
    }

    /** By its name in JSON, in any letter case. */
    public static <E extends Enum<E>> @Nullable E oneOf(String name, @Nullable String typed, Class<E> type) {
        if (typed == null) {
            return null;
        }
        E[] choices = type.getEnumConstants();
        return Stream.of(choices)
                .filter(choice -> Json.MAPPER.valueToTree(choice).asString().equalsIgnoreCase(typed.strip()))
                .findFirst()
                .orElseThrow(() -> Fields.invalid(name, "must be one of " + Json.MAPPER.writeValueAsString(choices)));
    }

    /** For a route that checks a token of its own kind. Empty if there is none, or it is malformed. */
    public static Optional<String> bearer(HttpServletRequest request) {
        try {
            return Optional.ofNullable(new DefaultBearerTokenResolver().resolve(request));
        } catch (OAuth2AuthenticationException _) {
            return Optional.empty();
        }
    }
}
