package dev.sepia.core.access;

import dev.sepia.core.storage.Identifier;

public record PrincipalId(String value) implements Identifier {
    public static PrincipalId next() {
        return new PrincipalId(Identifier.next("account"));
    }

    @Override
    public String toString() {
        return value;
    }
}
