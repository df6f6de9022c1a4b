package dev.sepia.core.ownership;

import dev.sepia.core.storage.Identifier;

/** The line that an owner publishes to prove a host. It is no secret: it only says whom the host's keeper accepts. */
public final class OwnershipProof {
    private OwnershipProof() {}

    /** Of a Capsule or a Workspace. */
    public static String of(Identifier owner) {
        return of(owner.value());
    }

    static String of(String ownerId) {
        return "sepia-ownership=" + ownerId;
    }
}
