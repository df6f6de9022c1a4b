package dev.sepia.core.manifest;

import dev.sepia.core.json.WireEnum;
import org.jspecify.annotations.Nullable;

/**
 * How one variable gets its value, and how a form asks for it.
 *
 * @param required absent means: unless the module has a default
 */
public record InstallInput(
        String name,
        Source source,
        Label label,
        @Nullable Label helper,
        @Nullable String placeholder,
        @Nullable Type type,
        @Nullable String format,
        @Nullable Boolean required,
        boolean advanced,
        boolean secret,
        @Nullable String role) {

    public record Source(Kind kind) {}

    public enum Kind implements WireEnum {
        USER,
        CAPSULE_NAME,
        WORKSPACE_SCOPED_CAPSULE_NAME,
        MODULE_DEFAULT
    }

    public enum Type implements WireEnum {
        STRING,
        NUMBER,
        BOOLEAN,
        JSON;

        /** Whether a variable of this OpenTofu type can take such a value. */
        boolean suits(String variableType) {
            return switch (variableType) {
                case ModuleDescription.ANY_TYPE -> true;
                case "string" -> this == STRING;
                case "number" -> this == NUMBER;
                case "bool" -> this == BOOLEAN;
                default -> this == JSON;
            };
        }
    }

    public Kind kind() {
        return source.kind();
    }

    boolean isNamedAfterCapsule() {
        return kind() == Kind.CAPSULE_NAME || kind() == Kind.WORKSPACE_SCOPED_CAPSULE_NAME;
    }
}
