package dev.sepia.core.interfaces;

/** What people call the owner of an Interface. */
public interface OwnerNames {
    /** Unique among a Workspace's live owners, and the same after a Capsule is destroyed and installed again. */
    String of(Owner owner);
}
