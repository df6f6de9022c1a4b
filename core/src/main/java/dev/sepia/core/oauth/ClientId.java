package dev.sepia.core.oauth;

import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.storage.Identifier;

/** An OAuth {@code client_id}. That of a client with a metadata document is the document's URL. */
public record ClientId(String value) implements Identifier {
    static ClientId next() {
        return new ClientId(Identifier.next("client"));
    }

    /** The same before the client is registered as after. */
    public static ClientId of(CapsuleId capsule) {
        return new ClientId(capsule.value().replaceFirst("^cap_", "toc_"));
    }

    public boolean isUrl() {
        return value.startsWith("https://");
    }

    @Override
    public String toString() {
        return value;
    }
}
