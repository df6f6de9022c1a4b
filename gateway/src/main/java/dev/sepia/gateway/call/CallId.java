package dev.sepia.gateway.call;

import dev.sepia.core.storage.Identifier;

public record CallId(String value) implements Identifier {
    public static CallId next() {
        return new CallId(Identifier.next("call"));
    }

    @Override
    public String toString() {
        return value;
    }
}
