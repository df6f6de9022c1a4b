package dev.sepia.core.oauth;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.capsule.Capsule;

/** Prepares what a Capsule needs when a person signs in to it. Every bean of this type is asked, at every sign-in. */
public interface CapsuleSignIn {
    /**
     * Runs in the transaction that approves the grant, with the Capsule's row locked. A {@code SepiaException} fails the
     * sign-in, and the person reads its message.
     *
     * @param person a member of the Capsule's Workspace, of any role
     * @param subject the person's pairwise subject at this Capsule
     */
    void admit(Capsule capsule, Caller person, PrincipalId subject);
}
