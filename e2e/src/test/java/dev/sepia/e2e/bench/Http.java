package dev.sepia.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.hc.client5.http.classic.HttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.HttpClientResponseHandler;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;

/** A blocking client. It shares the cores with the server, and the JDK's own would take much more of them. */
record Http(String url, Map<String, String> headers) {
    private static final HttpClient CLIENT =
            HttpClients.createMinimal(PoolingHttpClientConnectionManagerBuilder.create()
                    .setMaxConnPerRoute(Samples.CLIENTS)
                    .setMaxConnTotal(10 * Samples.CLIENTS)
                    .build());

    static Http bearing(String token, String url) {
        return new Http(url, Map.of("Authorization", "Bearer " + token));
    }

    /** Reads the whole reply, and drops it. */
    void get() {
        var _ = send(
                ClassicRequestBuilder.get(url),
                reply -> reply.getEntity().getContent().transferTo(OutputStream.nullOutputStream()));
    }

    String text() {
        return send(ClassicRequestBuilder.get(url), reply -> EntityUtils.toString(reply.getEntity(), UTF_8));
    }

    String post(String json) {
        return post(json, reply -> EntityUtils.toString(reply.getEntity(), UTF_8));
    }

    <T> T post(String json, HttpClientResponseHandler<T> reader) {
        return send(ClassicRequestBuilder.post(url).setEntity(json, ContentType.APPLICATION_JSON), reader);
    }

    private <T> T send(ClassicRequestBuilder builder, HttpClientResponseHandler<T> reader) {
        headers.forEach(builder::setHeader);
        ClassicHttpRequest request = builder.build();
        try {
            return CLIENT.execute(request, reply -> {
                if (reply.getCode() >= 300) {
                    throw new IllegalStateException(
                            url + " answered " + reply.getCode() + ": " + EntityUtils.toString(reply.getEntity()));
                }
                return reader.handleResponse(reply);
            });
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
