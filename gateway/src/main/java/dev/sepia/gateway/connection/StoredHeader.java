package dev.sepia.gateway.connection;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.error.ErrorCode;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A header that Sepia sends with every request to a server, such as an API key. */
public record StoredHeader(@Nullable String name, @Nullable String value) {
    private static final Pattern RESERVED = Pattern.compile(
            "(?i)host|accept|connection|expect|keep-alive|te|trailer|transfer-encoding|upgrade|last-event-id|(content|mcp|proxy)-.*");

    String checkedName() {
        String checked = requireNonNullElse(name, "Authorization").strip();
        if (!checked.matches("[A-Za-z0-9_-]{1,128}")
                || RESERVED.matcher(checked).matches()) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "header.name must be 1 to 128 letters, digits, dashes or underscores, and not one that HTTP or MCP sets by itself.");
        }
        return checked;
    }

    String checkedValue() {
        String checked = requireNonNullElse(value, "").strip();
        if (!checked.matches("[ -~]{1,8192}")) {
            throw ErrorCode.INVALID_ARGUMENT.exception("header.value must be one line of 1 to 8192 ASCII characters.");
        }
        return checked;
    }

    @Override
    public String toString() {
        return String.valueOf(name);
    }
}
