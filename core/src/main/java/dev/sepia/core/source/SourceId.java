package dev.sepia.core.source;

import dev.sepia.core.storage.Identifier;

public record SourceId(String value) implements Identifier {
    public static SourceId next() {
        return new SourceId(Identifier.next("src"));
    }

    @Override
    public String toString() {
        return value;
    }
}
