package dev.sepia.gateway.upstream;

import dev.sepia.core.error.SepiaException;
import dev.sepia.core.outbound.OutboundHttp;
import dev.sepia.gateway.protocol.Mcp;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ConnectionRequestTimeoutException;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;

/** One HTTP request to a server and its reply, cut off when the allowance runs out. */
final class Exchange implements AutoCloseable {
    private static final Duration DRAIN_TIME = Duration.ofSeconds(1);

    private final HttpUriRequestBase request;
    private final ScheduledExecutorService timer;
    private final ReplyMemory memory;
    private final Allowance allowance;
    private final Future<?> deadline;
    private final ClassicHttpResponse response;
    private @Nullable EventStream events;
    private boolean readToEnd;

    /** That of the message being read. */
    private ReplyMemory.Room room;

    /** That of the last message, which the reader may still be passing on. */
    private Runnable freeLast = () -> {};

    Exchange(
            OutboundHttp http,
            ScheduledExecutorService timer,
            ReplyMemory memory,
            HttpUriRequestBase request,
            Allowance allowance)
            throws ServerFailure {
        this.request = request;
        this.timer = timer;
        this.memory = memory;
        this.allowance = allowance;
        room = newRoom();
        Duration timeLeft = allowance.timeLeft();
        if (allowance.isOver()) {
            throw ServerFailure.beforeRunning(allowance.tooSlow());
        }
        request.setConfig(OutboundHttp.requestConfig(timeLeft.plus(DRAIN_TIME)));
        deadline = cancelAfter(timeLeft);
        allowance.whenCancelled(this::cutOff);
        try {
            response = http.client().executeOpen(null, request, null);
        } catch (IOException | RuntimeException e) {
            deadline.cancel(false);
            throw explain(e);
        }
    }

    int status() {
        return response.getCode();
    }

    @Nullable
    String header(String name) {
        Header header = response.getFirstHeader(name);
        return header == null ? null : header.getValue();
    }

    boolean isStream() {
        return String.valueOf(header("Content-Type")).toLowerCase(Locale.ROOT).startsWith("text/event-stream");
    }

    /** The next message, or empty once the server has ended its reply. */
    Optional<JsonNode> next() throws ServerFailure {
        letGo();
        try {
            if (readToEnd) {
                return Optional.empty();
            }
            if (!isStream()) {
                byte[] json = body(this::charge).readAllBytes();
                readToEnd = true;
                return Optional.of(parse(json));
            }
            if (events == null) {
                events = new EventStream(body(this::charge));
            }
            Optional<byte[]> data = events.next().map(text -> text.getBytes(StandardCharsets.UTF_8));
            readToEnd = data.isEmpty();
            return readToEnd ? Optional.empty() : Optional.of(parse(data.get()));
        } catch (IOException | JacksonException e) {
            request.cancel();
            throw explain(e);
        }
    }

    Optional<EventStream.Bookmark> bookmark() {
        return events == null ? Optional.empty() : events.bookmark();
    }

    /** The connection can be kept only if the reply is read to its end, and the caller need not wait for that. */
    @Override
    public void close() {
        deadline.cancel(false);
        letGo();
        room.free();
        if (!readToEnd) {
            Thread.startVirtualThread(this::drain);
        }
    }

    private void drain() {
        Future<?> patience;
        try {
            patience = cancelAfter(DRAIN_TIME);
        } catch (RejectedExecutionException stopping) {
            request.cancel();
            return;
        }
        try {
            body(new Allowance(DRAIN_TIME, 1)::spend).transferTo(OutputStream.nullOutputStream());
        } catch (IOException _) {
            request.cancel();
        } finally {
            patience.cancel(false);
        }
    }

    private void letGo() {
        freeLast.run();
        freeLast = () -> {};
    }

    private void charge(int bytes) throws Allowance.Exceeded {
        allowance.spend(bytes);
        room.add(bytes);
    }

    /** Counts the tokens of a large message first, because a tree can be many times the size of its text. */
    private JsonNode parse(byte[] json) throws Allowance.Exceeded {
        if (!room.isFree()) {
            try (JsonParser parser = Mcp.JSON.createParser(json)) {
                parser.nextToken();
                room.addTokens(parser.skipChildren().currentTokenCount());
            }
        }
        JsonNode message = Mcp.JSON.readTree(json);
        if (!room.isFree()) {
            Runnable free = room::free;
            freeLast = message.has("id") ? () -> allowance.whenDelivered(free) : free;
        }
        room = newRoom();
        return message;
    }

    private ReplyMemory.Room newRoom() {
        return memory.room(String.valueOf(request.getAuthority()), allowance, this::cutOff);
    }

    private InputStream body(MeteredStream.Meter meter) throws IOException {
        HttpEntity entity = response.getEntity();
        return entity == null ? InputStream.nullInputStream() : new MeteredStream(entity.getContent(), meter);
    }

    private Future<?> cancelAfter(Duration time) {
        return timer.schedule(this::cutOff, time.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Closing a TLS connection can block, and those who call this serve other requests too. */
    private void cutOff() {
        Thread.startVirtualThread(request::cancel);
    }

    private ServerFailure explain(Exception failure) {
        return switch (failure) {
            case SepiaException refusal ->
                ServerFailure.beforeRunning("cannot be reached (" + refusal.getMessage() + ")");
            case ConnectException _, ConnectTimeoutException _, NoRouteToHostException _, UnknownHostException _ ->
                ServerFailure.beforeRunning("does not accept connections");
            case ConnectionRequestTimeoutException _ -> ServerFailure.beforeRunning("has too many calls in progress");
            case SSLHandshakeException _, SSLPeerUnverifiedException _ ->
                ServerFailure.beforeRunning("has no certificate that Sepia trusts for its name");
            case Allowance.Exceeded exceeded -> ServerFailure.afterSending(String.valueOf(exceeded.getMessage()));
            case IOException _
            when room.hasStalled() -> ServerFailure.afterSending("stalled in a large reply while others waited");
            case JacksonException _ -> ServerFailure.afterSending("sent JSON that is malformed or too complex");
            default ->
                ServerFailure.afterSending(
                        allowance.timeLeft().isPositive()
                                ? "closed the connection before it had answered"
                                : allowance.tooSlow());
        };
    }
}
