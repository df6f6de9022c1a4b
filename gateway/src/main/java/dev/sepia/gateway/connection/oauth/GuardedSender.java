package dev.sepia.gateway.connection.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.outbound.OutboundHttp;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.springframework.stereotype.Component;

/** Sends the library's requests through the outbound guard, within a limit of time and of size. */
@Component
class GuardedSender {
    static final Duration TIME_LIMIT = Duration.ofSeconds(10);
    private static final int MAX_BYTES = 1 << 20;

    private final OutboundHttp http;

    GuardedSender(OutboundHttp http) {
        this.http = http;
    }

    HTTPResponse get(URI url) {
        return send(new HTTPRequest(HTTPRequest.Method.GET, url));
    }

    HTTPResponse send(HTTPRequest message) {
        var request = new HttpUriRequestBase(message.getMethod().name(), message.getURI());
        message.getHeaderMap().forEach((name, values) -> values.forEach(value -> request.addHeader(name, value)));
        request.setHeader("Accept", "application/json");
        if (message.getBody() != null) {
            request.setEntity(new ByteArrayEntity(message.getBody().getBytes(UTF_8), null));
        }
        String host = message.getURI().getAuthority();
        try {
            return http.once(request, TIME_LIMIT, response -> read(host, response));
        } catch (IOException _) {
            throw ErrorCode.UNAVAILABLE.exception(
                    "%s did not answer within %d s, or has no certificate that Sepia trusts."
                            .formatted(host, TIME_LIMIT.toSeconds()));
        }
    }

    private static HTTPResponse read(String host, ClassicHttpResponse response) throws IOException {
        HttpEntity entity = response.getEntity();
        // Some MCP servers answer a GET of any path with a stream that never ends.
        byte[] body = entity == null || String.valueOf(entity.getContentType()).startsWith("text/event-stream")
                ? new byte[0]
                : entity.getContent().readNBytes(MAX_BYTES + 1);
        if (body.length > MAX_BYTES) {
            throw OAuthFailures.unusable(host + " answered with more than 1 MiB.");
        }
        var message = new HTTPResponse(response.getCode());
        // Every reply that is read is JSON, and not every server labels it so.
        message.setHeader("Content-Type", "application/json");
        message.setBody(new String(body, UTF_8));
        return message;
    }
}
