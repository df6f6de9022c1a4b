package dev.sepia.core.sealing;

import dev.sepia.core.storage.Identifier;

/** Where a secret is kept in the {@link Vault}: what it is, and the record that it belongs to. */
public record SealedName(String value) {
    public static SealedName of(String kind, Identifier owner) {
        return new SealedName(kind + "/" + owner.value());
    }
}
