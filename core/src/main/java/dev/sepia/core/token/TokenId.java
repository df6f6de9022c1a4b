package dev.sepia.core.token;

import dev.sepia.core.storage.Identifier;

/** A token's {@code jti}. It is no secret, and is how audit records and workflows refer to the token. */
public record TokenId(String value) implements Identifier {
    static TokenId next() {
        return new TokenId(Identifier.next("itk"));
    }

    @Override
    public String toString() {
        return value;
    }
}
