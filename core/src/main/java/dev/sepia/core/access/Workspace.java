package dev.sepia.core.access;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.storage.Names;
import java.time.Instant;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;

/** A team's space. Every Capsule, Run, Interface and credential belongs to exactly one. */
public record Workspace(@Id WorkspaceId id, String handle, String displayName, Instant createdAt) {
    private static final Pattern HANDLE = Pattern.compile("[a-z0-9][a-z0-9-]{1,38}");

    static Workspace create(@Nullable String typedHandle, @Nullable String displayName) {
        String handle = parseHandle(typedHandle);
        return new Workspace(
                WorkspaceId.next(),
                handle,
                Names.label("displayName", requireNonNullElse(displayName, handle)),
                Instant.now());
    }

    static String parseHandle(@Nullable String typed) {
        String handle = requireNonNullElse(typed, "").strip().toLowerCase(Locale.ROOT);
        if (!HANDLE.matcher(handle).matches()) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "handle must be 2 to 39 letters, digits or dashes, and start with a letter or digit.");
        }
        return handle;
    }

    Workspace rename(@Nullable String name) {
        return new Workspace(id, handle, Names.label("displayName", name), createdAt);
    }
}
