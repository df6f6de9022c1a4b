package dev.sepia.core.run;

import dev.sepia.core.storage.Identifier;

public record RunId(String value) implements Identifier {
    public static RunId next() {
        return new RunId(Identifier.next("run"));
    }

    @Override
    public String toString() {
        return value;
    }
}
