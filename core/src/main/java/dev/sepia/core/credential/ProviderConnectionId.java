package dev.sepia.core.credential;

import dev.sepia.core.storage.Identifier;

public record ProviderConnectionId(String value) implements Identifier {
    static ProviderConnectionId next() {
        return new ProviderConnectionId(Identifier.next("conn"));
    }

    @Override
    public String toString() {
        return value;
    }
}
