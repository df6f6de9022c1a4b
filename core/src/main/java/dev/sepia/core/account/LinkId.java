package dev.sepia.core.account;

import dev.sepia.core.storage.Identifier;

public record LinkId(String value) implements Identifier {
    static LinkId next() {
        return new LinkId(Identifier.next("link"));
    }

    @Override
    public String toString() {
        return value;
    }
}
