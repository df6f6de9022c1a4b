package dev.sepia.cli.client;

/** Tells an id from a name, where a command takes either. */
public final class Ids {
    private static final String AFTER_PREFIX = "_[0-9a-f]{20}";

    private Ids() {}

    public static boolean isOf(String prefix, String typed) {
        return typed.matches(prefix + AFTER_PREFIX);
    }

    public static boolean isAny(String typed) {
        return isOf("[a-z]+", typed);
    }
}
