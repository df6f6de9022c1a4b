package dev.sepia.api.source;

import dev.sepia.core.access.Caller;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.polling.SourceWatches;
import dev.sepia.core.polling.Webhooks;
import dev.sepia.core.source.SourceId;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

@RestController
@Tag(name = "Sources")
class WebhookController {
    static final String DELIVERIES = "/hooks/sources/{id}";

    private final Webhooks webhooks;
    private final SourceWatches watches;
    private final SyncStarter starter;
    private final Issuer issuer;

    WebhookController(Webhooks webhooks, SourceWatches watches, SyncStarter starter, Issuer issuer) {
        this.webhooks = webhooks;
        this.watches = watches;
        this.starter = starter;
        this.issuer = issuer;
    }

    record Webhook(String url, String secret) {
        @Override
        public String toString() {
            return "Webhook[" + url + "]";
        }
    }

    record WebhookReply(Webhook webhook) {}

    /** A PUT, because a Source has one webhook: repeating the request replaces the secret and creates nothing more. */
    @PutMapping("/api/v1/sources/{id}/webhook")
    @Operation(summary = "Give a Source a new webhook secret, which is shown once (admin)")
    WebhookReply enableWebhook(Caller caller, @PathVariable SourceId id) {
        String secret = webhooks.enable(caller, id);
        String origin = issuer.url()
                .orElseGet(() ->
                        ServletUriComponentsBuilder.fromCurrentContextPath().toUriString());
        return new WebhookReply(new Webhook(origin + DELIVERIES.replace("{id}", id.value()), secret));
    }

    @DeleteMapping("/api/v1/sources/{id}/webhook")
    @Operation(summary = "Turn a Source's webhook off (admin)")
    SourceController.SourceReply disableWebhook(Caller caller, @PathVariable SourceId id) throws InterruptedException {
        webhooks.disable(caller, id);
        return new SourceController.SourceReply(SourceView.of(watches.get(caller, id, Duration.ZERO)));
    }

    /** Reads no request parameter: that would consume a form-encoded body before its signature is checked. */
    @PostMapping(DELIVERIES)
    @ResponseStatus(HttpStatus.ACCEPTED)
    void receive(@PathVariable SourceId id, HttpServletRequest request) throws IOException {
        webhooks.receive(id, proofIn(request), request.getInputStream());
        starter.start(id);
    }

    private static Webhooks.@Nullable Proof proofIn(HttpServletRequest request) {
        String signature = request.getHeader("X-Hub-Signature-256");
        if (signature == null) {
            signature = request.getHeader("X-Gitea-Signature");
        }
        if (signature != null) {
            return new Webhooks.Proof.Signature(signature.replaceFirst("^sha256=", ""));
        }
        String token = request.getHeader("X-Gitlab-Token");
        return token == null ? null : new Webhooks.Proof.Token(token);
    }
}
