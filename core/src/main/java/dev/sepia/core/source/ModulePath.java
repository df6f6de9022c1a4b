package dev.sepia.core.source;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Splitter;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.storage.StoredAsText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The directory of a module inside its repository: relative, normalised, and "." for the root. */
public record ModulePath(@JsonValue String value) implements StoredAsText {
    private static final int MAX_LENGTH = 1024;
    private static final Pattern INVISIBLE = Pattern.compile("\\p{C}");

    public static final ModulePath ROOT = new ModulePath(".");

    public ModulePath {
        if (!normalised(value).equals(value)) {
            throw invalid("is not in its normal form");
        }
    }

    /** Also takes {@code ./x/}, backslashes, and an empty text for the root. */
    @JsonCreator
    public static ModulePath parse(String typed) {
        return new ModulePath(normalised(typed.strip()));
    }

    @Override
    public String toString() {
        return value;
    }

    private static String normalised(String text) {
        if (text.length() > MAX_LENGTH || INVISIBLE.matcher(text).find()) {
            throw invalid("must have at most " + MAX_LENGTH + " characters, all of them visible");
        }
        String path = text.replace('\\', '/');
        if (path.startsWith("/") && path.length() > 1) {
            throw invalid("is absolute");
        }
        List<String> names = new ArrayList<>();
        for (String name : Splitter.on('/').omitEmptyStrings().split(path)) {
            if (name.equals("..")) {
                if (names.isEmpty()) {
                    throw invalid("leaves the repository");
                }
                names.removeLast();
            } else if (!name.equals(".")) {
                names.add(name);
            }
        }
        String normal = String.join("/", names);
        if (!normal.equals(normal.strip())) {
            throw invalid("starts or ends with a space");
        }
        return normal.isEmpty() ? "." : normal;
    }

    private static SepiaException invalid(String problem) {
        return ErrorCode.INVALID_ARGUMENT.exception(
                "invalid_path",
                "The module path " + problem + ". Give a directory from the repository's root, such as envs/prod.");
    }
}
