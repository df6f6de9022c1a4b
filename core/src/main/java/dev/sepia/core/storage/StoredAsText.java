package dev.sepia.core.storage;

/** Marks a record of one {@code String value} that is kept in a text column. */
public interface StoredAsText {
    String value();
}
