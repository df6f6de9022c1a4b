package dev.sepia.gateway.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.sepia.core.access.Caller;
import dev.sepia.core.storage.Identifier;

/** The name of something that replicas share. Only the same credential at the same endpoint can derive it. */
public record Address(String value) implements Identifier {
    public static Address of(Caller caller, String endpoint) {
        return new Address(caller.principalId().value())
                .child(caller.credential().id())
                .child(endpoint);
    }

    public Address child(String name) {
        return new Address("relay_" + Hashing.sha256().hashString(value + "/" + name, UTF_8));
    }
}
