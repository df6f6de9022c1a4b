package dev.sepia.core.interfaces;

import dev.sepia.core.storage.Identifier;

public record InterfaceId(String value) implements Identifier {
    private static final String PREFIX = "if";

    public static InterfaceId next() {
        return new InterfaceId(Identifier.next(PREFIX));
    }

    public static boolean isOne(String id) {
        return id.startsWith(PREFIX + "_");
    }

    @Override
    public String toString() {
        return value;
    }
}
