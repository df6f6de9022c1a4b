package dev.sepia.core.storage;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** Adds explicit writes to a repository. Records come with their ids, so Spring Data cannot tell a new one by itself. */
public interface Writes<T> {
    @CanIgnoreReturnValue
    T insert(T record);

    @CanIgnoreReturnValue
    T update(T record);
}
