package dev.sepia.core.storage;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

public record Page<T>(List<T> items, @Nullable String nextCursor) {
    public <R> Page<R> map(Function<T, R> mapper) {
        return new Page<>(items.stream().map(mapper).toList(), nextCursor);
    }
}
