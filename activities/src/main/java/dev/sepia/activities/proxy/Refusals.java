package dev.sepia.activities.proxy;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.MetaData;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.HttpStream;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Tells a program in the sandbox why it did not get through. */
final class Refusals {
    private Refusals() {}

    static void send(Request request, Response response, Callback callback, Throwable failure) {
        String why = failure instanceof SepiaException
                ? failure.getMessage()
                : "Sepia could not connect to %s: %s."
                        .formatted(request.getHttpURI().getAuthority(), failure.getMessage());
        boolean refused = failure instanceof SepiaException e && e.code() != ErrorCode.UNAVAILABLE;
        request.addHttpStreamWrapper(stream -> new WithReasonPhrase(stream, String.valueOf(why)));
        response.setStatus(refused ? HttpStatus.FORBIDDEN_403 : HttpStatus.BAD_GATEWAY_502);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain; charset=utf-8");
        response.getHeaders().put(HttpHeader.CONNECTION, "close");
        Content.Sink.write(response, true, why + "\n", callback);
    }

    /** When CONNECT fails, Go programs such as OpenTofu and its providers show the reason phrase and drop the body. */
    private static final class WithReasonPhrase extends HttpStream.Wrapper {
        private final String phrase;

        WithReasonPhrase(HttpStream stream, String phrase) {
            super(stream);
            this.phrase = phrase.replaceAll("[^ -~]", "?");
        }

        @Override
        public void send(
                MetaData.Request request,
                MetaData.@Nullable Response head,
                boolean last,
                ByteBuffer content,
                Callback callback) {
            MetaData.Response explained = head == null
                    ? null
                    : new MetaData.Response(
                            head.getStatus(),
                            phrase,
                            head.getHttpVersion(),
                            head.getHttpFields(),
                            head.getContentLength());
            super.send(request, explained, last, content, callback);
        }
    }
}
