package dev.sepia.core.binding;

import dev.sepia.core.declaration.InterfaceSpec;
import dev.sepia.core.declaration.Profile;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.json.Fields;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** How a caller's authority reaches the server behind an Interface. */
public record Delivery(
        String type,
        @Nullable String credentialRef,
        @Nullable JsonNode options) {
    public static final String NONE = "none";
    public static final String OAUTH2 = "oauth2";

    /** A server that names a resource URI expects tokens for it. */
    public static String usualFor(InterfaceSpec spec) {
        return spec.access().resourceUriInput() == null ? NONE : OAUTH2;
    }

    /** A delivery that Sepia cannot carry out is refused, so that it is never mistaken for an open server. */
    Delivery checked(String field) {
        String clean = Fields.token(field + ".type", type);
        if (!clean.equals(NONE) && !clean.equals(OAUTH2)) {
            throw unsupported(field + ".type must be none or oauth2.");
        }
        boolean noOptions = options == null || options.isNull() || (options.isObject() && options.isEmpty());
        if (credentialRef != null || !noOptions) {
            throw unsupported(field + " takes no credentialRef and no options: Sepia delivers no stored credentials.");
        }
        return new Delivery(clean, null, null);
    }

    /** Whether the consumers of this type of Interface would carry it out. */
    public boolean suits(String interfaceType) {
        return type.equals(NONE)
                || Profile.ofType(interfaceType).map(Profile::takesTokens).orElse(true);
    }

    public void requireSuits(String field, InterfaceSpec spec) {
        if (!suits(spec.type())) {
            throw unsupported(
                    field + ".type must be none for " + spec.type() + ", which a browser opens without a token.");
        }
    }

    /** Whether it needs tokens, and the Interface names nothing that they could be for. */
    public boolean lacksAnAudience(InterfaceSpec spec) {
        return type.equals(OAUTH2) && spec.access().resourceUriInput() == null;
    }

    private static SepiaException unsupported(String message) {
        return ErrorCode.INVALID_ARGUMENT.exception("unsupported_delivery", message);
    }
}
