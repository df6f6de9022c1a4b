package dev.sepia.core.dependency;

import dev.sepia.core.storage.Identifier;

public record DependencyId(String value) implements Identifier {
    public static DependencyId next() {
        return new DependencyId(Identifier.next("dep"));
    }

    @Override
    public String toString() {
        return value;
    }
}
