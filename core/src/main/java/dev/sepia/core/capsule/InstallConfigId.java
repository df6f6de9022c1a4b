package dev.sepia.core.capsule;

import dev.sepia.core.storage.Identifier;

public record InstallConfigId(String value) implements Identifier {
    public static InstallConfigId next() {
        return new InstallConfigId(Identifier.next("icfg"));
    }

    @Override
    public String toString() {
        return value;
    }
}
