package dev.sepia.core.resource;

import dev.sepia.core.storage.Identifier;

public record ResourceId(String value) implements Identifier {
    static ResourceId next() {
        return new ResourceId(Identifier.next("res"));
    }

    @Override
    public String toString() {
        return value;
    }
}
