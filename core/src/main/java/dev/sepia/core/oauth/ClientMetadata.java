package dev.sepia.core.oauth;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.json.Json;
import dev.sepia.core.storage.Names;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** What a client says of itself (RFC 7591), in a registration request or a metadata document. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record ClientMetadata(
        @JsonProperty("client_id") @Nullable String clientId,
        @JsonProperty("client_name") @Nullable String name,
        @JsonProperty("redirect_uris") @Nullable List<String> redirectUris,

        @JsonProperty("token_endpoint_auth_method") @Nullable
        String authenticationMethod) {
    private static final int MAXIMUM_BYTES = 16 * 1024;

    public static ClientMetadata read(InputStream body) throws IOException {
        byte[] bytes = body.readNBytes(MAXIMUM_BYTES + 1);
        if (bytes.length > MAXIMUM_BYTES) {
            throw invalid("Client metadata may be " + MAXIMUM_BYTES + " bytes long at most.");
        }
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(bytes, ClientMetadata.class))
                    .orElseThrow(() -> invalid("Client metadata must be a JSON object."));
        } catch (JacksonException _) {
            throw invalid("Client metadata must be a JSON object whose redirect_uris is an array of strings.");
        }
    }

    String label() {
        return name == null || name.isBlank() ? "An unnamed client" : Names.label("client_name", name);
    }

    boolean wantsSecret() {
        return switch (requireNonNullElse(authenticationMethod, "none")) {
            case "none" -> false;
            case "client_secret_basic", "client_secret_post" -> true;
            default ->
                throw invalid("token_endpoint_auth_method must be none, client_secret_basic or client_secret_post.");
        };
    }

    static SepiaException invalid(String message) {
        return ErrorCode.INVALID_ARGUMENT.exception("invalid_client_metadata", message);
    }
}
