package dev.sepia.core.source;

import dev.sepia.core.storage.Identifier;

public record SnapshotId(String value) implements Identifier {
    public static SnapshotId next() {
        return new SnapshotId(Identifier.next("snap"));
    }

    @Override
    public String toString() {
        return value;
    }
}
