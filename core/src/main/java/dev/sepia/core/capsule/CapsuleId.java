package dev.sepia.core.capsule;

import dev.sepia.core.storage.Identifier;

public record CapsuleId(String value) implements Identifier {
    public static CapsuleId next() {
        return new CapsuleId(Identifier.next("cap"));
    }

    @Override
    public String toString() {
        return value;
    }
}
