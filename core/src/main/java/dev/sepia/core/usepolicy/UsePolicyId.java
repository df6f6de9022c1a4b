package dev.sepia.core.usepolicy;

import dev.sepia.core.storage.Identifier;

public record UsePolicyId(String value) implements Identifier {
    static UsePolicyId next() {
        return new UsePolicyId(Identifier.next("pol"));
    }

    @Override
    public String toString() {
        return value;
    }
}
