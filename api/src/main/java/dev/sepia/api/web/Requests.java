package dev.sepia.api.web;

import dev.sepia.core.error.ErrorCode;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a request that have no type of their own. */
public final class Requests {
    private Requests() {}

    public static <T> T required(@Nullable T value, String field) {
        if (value == null) {
            throw ErrorCode.INVALID_ARGUMENT.exception(field + " is required.");
        }
        return value;
    }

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
}
