package dev.sepia.core.oauth;

import dev.sepia.core.storage.Identifier;

public record GrantId(String value) implements Identifier {
    static GrantId next() {
        return new GrantId(Identifier.next("grant"));
    }

    @Override
    public String toString() {
        return value;
    }
}
