package dev.sepia.gateway.confirmation;

import dev.sepia.core.storage.Identifier;

public record ConfirmationId(String value) implements Identifier {
    static ConfirmationId next() {
        return new ConfirmationId(Identifier.next("cfm"));
    }

    @Override
    public String toString() {
        return value;
    }
}
