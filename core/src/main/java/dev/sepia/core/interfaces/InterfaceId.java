package dev.sepia.core.interfaces;

import dev.sepia.core.storage.Identifier;

public record InterfaceId(String value) implements Identifier {
    public static InterfaceId next() {
        return new InterfaceId(Identifier.next("if"));
    }

    @Override
    public String toString() {
        return value;
    }
}
