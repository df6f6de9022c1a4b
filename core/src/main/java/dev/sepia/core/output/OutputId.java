package dev.sepia.core.output;

import dev.sepia.core.storage.Identifier;

public record OutputId(String value) implements Identifier {
    public static OutputId next() {
        return new OutputId(Identifier.next("out"));
    }

    @Override
    public String toString() {
        return value;
    }
}
