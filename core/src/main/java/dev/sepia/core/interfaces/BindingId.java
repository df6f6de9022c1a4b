package dev.sepia.core.interfaces;

import dev.sepia.core.storage.Identifier;

public record BindingId(String value) implements Identifier {
    public static BindingId next() {
        return new BindingId(Identifier.next("ifb"));
    }

    @Override
    public String toString() {
        return value;
    }
}
