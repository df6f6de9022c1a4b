package dev.sepia.core.state;

import dev.sepia.core.storage.Identifier;

public record StateVersionId(String value) implements Identifier {
    public static StateVersionId next() {
        return new StateVersionId(Identifier.next("sv"));
    }

    @Override
    public String toString() {
        return value;
    }
}
