package dev.sepia.core.storage;

/** Marks a value that is kept whole in one {@code json} column. */
public interface StoredAsJson {}
