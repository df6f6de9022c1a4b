package dev.sepia.core.source;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.storage.StoredAsText;
import java.util.Locale;
import java.util.regex.Pattern;

/** A branch, a tag or a commit id, whole or abbreviated. Git can read it as nothing else: no option, no expression. */
public record GitRef(@JsonValue String value) implements StoredAsText {
    private static final int MAX_LENGTH = 255;
    /** The rules of git-check-ref-format, and no leading dash or plus. */
    private static final Pattern FORBIDDEN =
            Pattern.compile("[\\p{C}\\p{Z}~^:?*\\[\\\\]|\\.\\.|@\\{|//|^[-+/.]|/\\.|\\.lock(/|$)|[/.]$|^@$");

    private static final Pattern COMMIT = Pattern.compile("[0-9a-fA-F]{40}|[0-9a-fA-F]{64}");
    private static final Pattern ABBREVIATED_COMMIT = Pattern.compile("[0-9a-fA-F]{7,63}");

    public GitRef {
        if (value.isEmpty()
                || value.length() > MAX_LENGTH
                || FORBIDDEN.matcher(value).find()) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "invalid_ref",
                    "The ref is not a valid Git name of at most " + MAX_LENGTH + " characters. Give a branch (main), a"
                            + " tag (v1.2.0) or a commit id, without spaces or expressions such as HEAD~1.");
        }
    }

    @JsonCreator
    public static GitRef parse(String typed) {
        GitRef ref = new GitRef(typed.strip());
        return ref.isCommit() ? new GitRef(ref.value.toLowerCase(Locale.ROOT)) : ref;
    }

    /** Whether this is a whole commit id, which never moves: a branch or tag of that name is ignored. */
    public boolean isCommit() {
        return COMMIT.matcher(value).matches();
    }

    /** Whether this is read as the start of a commit id when no branch or tag has the name. */
    public boolean mayAbbreviateCommit() {
        return !isCommit() && ABBREVIATED_COMMIT.matcher(value).matches();
    }

    @Override
    public String toString() {
        return value;
    }
}
