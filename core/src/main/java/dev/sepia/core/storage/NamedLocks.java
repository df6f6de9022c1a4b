package dev.sepia.core.storage;

import org.springframework.jdbc.core.simple.JdbcClient;

/** Locks that hold across processes, for what has no one row to lock. */
public final class NamedLocks {
    private NamedLocks() {}

    /** Waits for the lock, and holds it until the caller's transaction ends. */
    public static void take(JdbcClient jdbc, String name) {
        jdbc.sql("select pg_advisory_xact_lock(hashtextextended(?, 0))")
                .param(name)
                .query(_ -> {});
    }
}
