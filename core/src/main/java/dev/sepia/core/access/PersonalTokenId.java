package dev.sepia.core.access;

import dev.sepia.core.storage.Identifier;

public record PersonalTokenId(String value) implements Identifier {
    public static PersonalTokenId next() {
        return new PersonalTokenId(Identifier.next("pat"));
    }

    @Override
    public String toString() {
        return value;
    }
}
