package dev.sepia.core.declaration;

import dev.sepia.core.json.Fields;
import dev.sepia.core.json.WireEnum;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who sees an Interface, and on what terms it is used.
 *
 * @param resourceUriInput the input whose value is the audience of the Interface's tokens
 */
public record Access(
        Visibility visibility,
        @Nullable String policyRef,
        @Nullable String resourceUriInput) {
    /** Who may see the declaration. It never grants use. */
    public enum Visibility implements WireEnum {
        /** The Workspace's admins. */
        PRIVATE,
        WORKSPACE,
        /** Any signed-in Principal. */
        PUBLIC
    }

    Access checked(String field, Set<String> inputs) {
        if (resourceUriInput != null && !inputs.contains(resourceUriInput)) {
            throw Fields.invalid(field + ".resourceUriInput", "must name one of the inputs");
        }
        return new Access(
                Fields.required(field + ".visibility", visibility),
                policyRef == null ? null : Fields.text(field + ".policyRef", policyRef, Fields.MAXIMUM_TEXT),
                resourceUriInput);
    }
}
