package dev.sepia.api.token;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sepia.core.access.Caller;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.token.InterfaceToken;
import dev.sepia.core.token.InterfaceTokens;
import dev.sepia.core.token.SigningKeys;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Tokens")
class TokenController {
    private final InterfaceTokens tokens;
    private final SigningKeys keys;

    TokenController(InterfaceTokens tokens, SigningKeys keys) {
        this.tokens = tokens;
        this.keys = keys;
    }

    record Exchange(@Nullable String permission) {}

    record Exchanged(
            @JsonProperty("access_token") String accessToken,
            @JsonProperty("token_type") String tokenType,
            @JsonProperty("expires_in") long expiresIn,
            @JsonProperty("expires_at") Instant expiresAt,
            String scope,
            String resource) {
        @Override
        public String toString() {
            return "Exchanged[resource=" + resource + "]";
        }
    }

    record Rotation(boolean immediately) {}

    record SigningKeyList(List<SigningKeys.Published> signingKeys) {}

    @PostMapping("/interfaces/{id}/token")
    @Operation(summary = "Exchange the caller's credential for a short token that only this Interface's server accepts")
    ResponseEntity<Exchanged> exchangeToken(Caller caller, @PathVariable InterfaceId id, @RequestBody Exchange body) {
        InterfaceTokens.Issued issued = tokens.exchange(caller, id, body.permission());
        InterfaceToken token = issued.token();
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_JSON)
                .cacheControl(CacheControl.noStore())
                .header(HttpHeaders.PRAGMA, "no-cache")
                .body(new Exchanged(
                        issued.secret(),
                        "Bearer",
                        InterfaceToken.LIFETIME.toSeconds(),
                        token.expiresAt(),
                        token.grant().permission(),
                        token.grant().resource()));
    }

    @PostMapping("/signing-keys/rotate")
    @Operation(summary = "Replace the key that signs tokens, after a notice or immediately")
    SigningKeyList rotateSigningKeys(Caller caller, @RequestBody(required = false) @Nullable Rotation body) {
        return new SigningKeyList(keys.rotate(caller, body != null && body.immediately()));
    }
}
