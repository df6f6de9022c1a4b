package dev.sepia.core.manifest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.sepia.core.binding.Delivery;
import dev.sepia.core.oauth.Scopes;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that a module needs from Sepia. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Requirement.Endpoint.class, name = "http.endpoint"),
    @JsonSubTypes.Type(value = Requirement.Oidc.class, name = "identity.oidc"),
    @JsonSubTypes.Type(value = Requirement.GeneratedSecret.class, name = "secret.generated"),
    @JsonSubTypes.Type(value = Requirement.Consume.class, name = "interface.consume")
})
public sealed interface Requirement {

    /** One that is met by giving the module values. */
    sealed interface Delivered extends Requirement {
        Deliver deliver();

        /** The variable for each slot, such as {@code url}. */
        default Map<String, String> variables() {
            return requireNonNullElse(deliver().variables(), Map.of());
        }
    }

    /** The schema admits exactly one of the two. Bindings are for hosts that run an app's code, which Sepia does not. */
    record Deliver(
            @Nullable Map<String, String> variables,
            @Nullable Map<String, String> bindings) {}

    record Endpoint(Deliver deliver) implements Delivered {}

    record Oidc(String callbackPath, List<String> scopes, Deliver deliver) implements Delivered {
        public Oidc {
            scopes = requireNonNullElse(scopes, List.of(Scopes.OPENID, Scopes.PROFILE, Scopes.EMAIL));
        }
    }

    record GeneratedSecret(Integer bytes, String encoding, Deliver deliver) implements Delivered {
        public GeneratedSecret {
            bytes = requireNonNullElse(bytes, 32);
            encoding = requireNonNullElse(encoding, "base64url");
        }
    }

    record Consume(String key, @JsonProperty("interface") Wanted wanted, List<String> permissions, Delivery delivery)
            implements Requirement {}

    record Wanted(String type, String version) {}
}
