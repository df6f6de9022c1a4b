package dev.sepia.core.access;

import dev.sepia.core.storage.Identifier;

public record WorkspaceId(String value) implements Identifier {
    public static WorkspaceId next() {
        return new WorkspaceId(Identifier.next("ws"));
    }

    @Override
    public String toString() {
        return value;
    }
}
