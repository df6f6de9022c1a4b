package dev.sepia.api.account;

import dev.sepia.core.outbound.OutboundHttp;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.client.AbstractClientHttpRequest;
import org.springframework.http.client.ClientHttpResponse;

/** A request of Spring's to the sign-in provider. Spring's own would read a reply for as long as the provider sends it. */
final class ProviderRequest extends AbstractClientHttpRequest {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(10);
    private static final int MAX_BYTES = 1 << 20;

    private final OutboundHttp http;
    private final URI url;
    private final HttpMethod method;
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();

    ProviderRequest(OutboundHttp http, URI url, HttpMethod method) {
        this.http = http;
        this.url = url;
        this.method = method;
    }

    @Override
    public HttpMethod getMethod() {
        return method;
    }

    @Override
    public URI getURI() {
        return url;
    }

    @Override
    protected OutputStream getBodyInternal(HttpHeaders headers) {
        return body;
    }

    @Override
    protected ClientHttpResponse executeInternal(HttpHeaders headers) throws IOException {
        var request = new HttpUriRequestBase(method.name(), url);
        headers.forEach((name, values) -> values.forEach(value -> request.addHeader(name, value)));
        // The client refuses a length that it has not worked out itself.
        request.removeHeaders(HttpHeaders.CONTENT_LENGTH);
        if (body.size() > 0) {
            request.setEntity(new ByteArrayEntity(body.toByteArray(), null));
        }
        Instant deadline = Instant.now().plus(TIME_LIMIT);
        try {
            return http.once(request, TIME_LIMIT, this::read);
        } catch (IOException failure) {
            throw Instant.now().isBefore(deadline)
                    ? failure
                    : new IOException("%s took over %d seconds".formatted(url, TIME_LIMIT.toSeconds()));
        }
    }

    private Answer read(ClassicHttpResponse reply) throws IOException {
        HttpEntity entity = reply.getEntity();
        byte[] content = entity == null ? new byte[0] : entity.getContent().readNBytes(MAX_BYTES + 1);
        if (content.length > MAX_BYTES) {
            throw new IOException(url + " answered with more than 1 MiB");
        }
        var headers = new HttpHeaders();
        reply.headerIterator().forEachRemaining(header -> headers.add(header.getName(), header.getValue()));
        return new Answer(HttpStatusCode.valueOf(reply.getCode()), headers, new ByteArrayInputStream(content));
    }

    private record Answer(HttpStatusCode getStatusCode, HttpHeaders getHeaders, InputStream getBody)
            implements ClientHttpResponse {
        @Override
        public String getStatusText() {
            return "";
        }

        @Override
        public void close() {}
    }
}
