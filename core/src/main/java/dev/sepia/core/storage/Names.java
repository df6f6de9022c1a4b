package dev.sepia.core.storage;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Fields;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Checks the names and labels that people type. */
public final class Names {
    private static final int MAXIMUM_LABEL = 256;

    private Names() {}

    /** A name that is also typed in commands and URLs: trimmed, and in lower case so that two spellings are one name. */
    public static String slug(String field, @Nullable String typed, int maximum) {
        String slug = requireNonNullElse(typed, "").strip().toLowerCase(Locale.ROOT);
        if (slug.length() > maximum || !slug.matches("[a-z0-9][a-z0-9._-]*")) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "%s must be 1 to %d letters, digits, dots, dashes or underscores, and start with a letter or digit."
                            .formatted(field, maximum));
        }
        return slug;
    }

    /** One line of free text. */
    public static String label(String field, @Nullable String typed) {
        return Fields.text(field, requireNonNullElse(typed, ""), MAXIMUM_LABEL);
    }
}
