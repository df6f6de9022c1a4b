package dev.sepia.activities.notice;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.notice.Notice;
import dev.sepia.core.notice.NoticeId;
import dev.sepia.core.notice.Notices;
import dev.sepia.core.notice.WebhookSettings;
import dev.sepia.core.outbound.OutboundHttp;
import dev.sepia.workflows.notice.NoticeSteps;
import io.temporal.failure.ApplicationErrorCategory;
import io.temporal.failure.ApplicationFailure;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

@Component
class WebhookDelivery implements NoticeSteps {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookDelivery.class);
    private static final Duration TIME_LIMIT = Duration.ofSeconds(15);

    private final Notices notices;
    private final WebhookSettings settings;
    private final Issuer issuer;
    private final OutboundHttp http;

    WebhookDelivery(Notices notices, WebhookSettings settings, Issuer issuer, OutboundHttp http) {
        this.notices = notices;
        this.settings = settings;
        this.issuer = issuer;
        this.http = http;
    }

    @Override
    public void deliver(String noticeId) {
        try {
            Optional<Notice> notice = notices.find(new NoticeId(noticeId));
            if (notice.isPresent()) {
                deliver(notice.get());
            }
        } catch (IOException | WebhookSigningException | EmptyWebhookSecretException | RuntimeException failure) {
            LOG.warn("The webhook did not get {}, which will be sent again: {}", noticeId, failure.getMessage());
            // Without its cause, because Temporal's history holds codes only.
            throw ApplicationFailure.newBuilder()
                    .setMessage("webhook_failed")
                    .setType("webhook_failed")
                    .setCategory(ApplicationErrorCategory.BENIGN)
                    .build();
        }
    }

    private void deliver(Notice notice) throws IOException, WebhookSigningException, EmptyWebhookSecretException {
        if (notice.hasExpired()) {
            LOG.error(
                    "Gave up on telling the webhook about {}", notice.awaiting().subjectId());
        } else {
            int status = http.once(signed(notice), TIME_LIMIT, HttpResponse::getCode);
            if (status / 100 != 2) {
                throw new IOException("It answered " + status + ".");
            }
        }
        notices.remove(notice.id());
    }

    private HttpPost signed(Notice notice) throws WebhookSigningException, EmptyWebhookSecretException {
        String id = notice.id().value();
        String body = notice.body(issuer.url());
        long now = Instant.now().getEpochSecond();
        var request = new HttpPost(settings.endpoint().orElseThrow());
        request.setHeader("webhook-id", id);
        request.setHeader("webhook-timestamp", now);
        request.setHeader("webhook-signature", new Webhook(settings.secret()).sign(id, now, body));
        request.setEntity(new StringEntity(body, ContentType.APPLICATION_JSON));
        return request;
    }
}
