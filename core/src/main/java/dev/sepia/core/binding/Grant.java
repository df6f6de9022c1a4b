package dev.sepia.core.binding;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.InterfaceId;
import org.jspecify.annotations.Nullable;

/**
 * One permission on one revision of an Interface, through a Ready {@code oauth2} binding.
 *
 * @param capsuleId the Interface's owner, if that is a Capsule
 * @param resource the URI that the owner has proved, and the audience of tokens
 */
public record Grant(
        WorkspaceId workspaceId,
        @Nullable CapsuleId capsuleId,
        InterfaceId interfaceId,
        BindingId bindingId,
        long revision,
        String resource,
        String permission) {}
