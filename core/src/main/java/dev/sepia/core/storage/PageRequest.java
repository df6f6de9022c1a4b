package dev.sepia.core.storage;

import dev.sepia.core.error.ErrorCode;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which part of a list to read. The cursor is the last id of the page before. */
public record PageRequest(int limit, @Nullable String cursor) {
    public static final int MAXIMUM_LIMIT = 100;
    private static final Pattern CURSOR = Pattern.compile(Identifier.SHAPE);

    public PageRequest {
        if (limit < 1) {
            throw ErrorCode.INVALID_ARGUMENT.exception("limit must be a whole number of at least 1.");
        }
        if (cursor != null && !CURSOR.matcher(cursor).matches()) {
            throw ErrorCode.INVALID_ARGUMENT.exception("cursor must be the nextCursor of the page before.");
        }
        limit = Math.min(limit, MAXIMUM_LIMIT);
    }

    /** For oldest first: {@code id > :after order by id limit :rows}. */
    public String after() {
        return cursor == null ? "" : cursor;
    }

    /** For newest first: {@code id < :before order by id desc limit :rows}. */
    public String before() {
        return cursor == null ? "~" : cursor;
    }

    /** One more than the limit, which shows whether another page follows. */
    public int rows() {
        return limit + 1;
    }

    public <T> Page<T> of(List<T> rows, Function<T, Identifier> id) {
        return rows.size() <= limit
                ? new Page<>(rows, null)
                : new Page<>(
                        rows.subList(0, limit), id.apply(rows.get(limit - 1)).value());
    }
}
