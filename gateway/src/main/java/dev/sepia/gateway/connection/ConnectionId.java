package dev.sepia.gateway.connection;

import dev.sepia.core.storage.Identifier;

public record ConnectionId(String value) implements Identifier {
    static final String PREFIX = "mcn";

    static ConnectionId next() {
        return new ConnectionId(Identifier.next(PREFIX));
    }

    @Override
    public String toString() {
        return value;
    }
}
