package dev.sepia.api.oauth;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.api.web.RetryAfter;
import dev.sepia.core.account.Throttle;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.oauth.Client;
import dev.sepia.core.oauth.ClientMetadata;
import dev.sepia.core.oauth.Clients;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Dynamic client registration (RFC 7591). It reads metadata by the same rules and limits as a client's document. */
@RestController
class RegistrationController {
    static final String PATH = "/oauth/register";
    static final List<String> GRANT_TYPES = List.of("authorization_code", "refresh_token");

    private final Clients clients;

    RegistrationController(Clients clients) {
        this.clients = clients;
    }

    @PostMapping(PATH)
    ResponseEntity<Map<String, Object>> register(HttpServletRequest request) throws IOException {
        ClientMetadata metadata = ClientMetadata.read(request.getInputStream());
        Clients.Registered registered = clients.registerItself(metadata, request.getRemoteAddr());
        Client client = registered.client();
        var reply = new LinkedHashMap<String, Object>();
        reply.put("client_id", client.id());
        reply.put("client_id_issued_at", client.createdAt().getEpochSecond());
        reply.put("client_name", client.name());
        reply.put("redirect_uris", client.redirectUris());
        reply.put("scope", String.join(" ", client.scopes()));
        reply.put("grant_types", GRANT_TYPES);
        reply.put("response_types", List.of("code"));
        reply.put("token_endpoint_auth_method", requireNonNullElse(metadata.authenticationMethod(), "none"));
        if (registered.secret() != null) {
            reply.put("client_secret", registered.secret());
            reply.put("client_secret_expires_at", 0);
        }
        return ResponseEntity.status(HttpStatus.CREATED).body(reply);
    }

    @ExceptionHandler
    ResponseEntity<Map<String, String>> refuse(SepiaException refusal) {
        String error =
                refusal.reason().equals(refusal.code().wireName()) ? "invalid_client_metadata" : refusal.reason();
        int status = error.equals(Throttle.REASON) ? 429 : 400;
        var reply = ResponseEntity.status(status);
        RetryAfter.of(status).ifPresent(seconds -> reply.header("Retry-After", seconds));
        return reply.body(Map.of("error", error, "error_description", refusal.getMessage()));
    }
}
