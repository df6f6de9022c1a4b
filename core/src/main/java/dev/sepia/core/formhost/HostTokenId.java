package dev.sepia.core.formhost;

import dev.sepia.core.storage.Identifier;

public record HostTokenId(String value) implements Identifier {
    static HostTokenId next() {
        return new HostTokenId(Identifier.next("fht"));
    }

    @Override
    public String toString() {
        return value;
    }
}
