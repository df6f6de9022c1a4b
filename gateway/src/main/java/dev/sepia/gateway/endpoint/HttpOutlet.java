package dev.sepia.gateway.endpoint;

import static io.modelcontextprotocol.modern.McpSchema.METHOD_SUBSCRIPTIONS_LISTEN;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_ELICITATION_COMPLETE;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_MESSAGE;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_PROGRESS;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import com.google.common.primitives.Bytes;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.protocol.Translation;
import dev.sepia.gateway.relay.Outlet;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The HTTP response to one request: plain JSON, unless there is something to say before the answer or it takes long. */
final class HttpOutlet implements Outlet {
    private static final Duration KEEP_ALIVE = Duration.ofSeconds(15);
    /** A stateless client cancels by leaving, and only a write shows that it has. */
    private static final Duration PROBE = Duration.ofMillis(500);

    private static final List<String> LOG_LEVELS =
            List.of("debug", "info", "notice", "warning", "error", "critical", "alert", "emergency");

    private final Incoming request;
    private final HttpServletResponse response;
    private final Stopwatch silence = Stopwatch.createStarted();
    private boolean streaming;
    private boolean closed;

    HttpOutlet(Incoming request, HttpServletResponse response) {
        this.request = request;
        this.response = response;
    }

    void header(String name, String value) {
        response.setHeader(name, value);
    }

    /** Sends the headers of a stream. */
    void open() {
        write(":\n\n".getBytes(UTF_8));
    }

    @Override
    public void send(ObjectNode message) {
        if (request.acceptsStream()) {
            addressed(message).ifPresent(this::event);
        }
    }

    @Override
    public void beat() {
        if (request.acceptsStream() && silence.elapsed().compareTo(request.stateless() ? PROBE : KEEP_ALIVE) >= 0) {
            open();
        }
    }

    @Override
    public void finish(Reply reply) {
        if (request.stateless()) {
            Translation.forStatelessClient(request.method(), reply);
        } else {
            Translation.forSessionClient(request.method(), reply);
        }
        ObjectNode message = Mcp.response(request.id(), reply);
        if (streaming) {
            event(message);
            return;
        }
        try {
            writeJson(response, status(reply), message);
        } catch (IOException _) {
            closed = true;
        }
    }

    @Override
    public void abandon() {
        if (request.acceptsStream()) {
            open();
        } else {
            finish(Reply.error(ErrorCodes.INTERNAL_ERROR, "The request was cancelled."));
        }
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    static void writeJson(HttpServletResponse response, HttpStatus status, JsonNode message) throws IOException {
        byte[] body = Mcp.JSON.writeValueAsBytes(message);
        response.setStatus(status.value());
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }

    private HttpStatus status(Reply reply) {
        return switch (request.stateless() && reply instanceof Reply.Rejection rejection ? rejection.code() : 0) {
            case ErrorCodes.METHOD_NOT_FOUND -> HttpStatus.NOT_FOUND;
            case ErrorCodes.HEADER_MISMATCH, ErrorCodes.MISSING_REQUIRED_CLIENT_CAPABILITY -> HttpStatus.BAD_REQUEST;
            default -> HttpStatus.OK;
        };
    }

    /** The message with this request's own identifiers, or empty if the client did not ask for such messages. */
    private Optional<ObjectNode> addressed(ObjectNode message) {
        ObjectNode params = Mcp.shallowCopy(message.path("params"));
        ObjectNode meta = Mcp.shallowCopy(params.remove("_meta") instanceof ObjectNode given ? given : Mcp.object());
        meta.remove(MetaKeys.SUBSCRIPTION_ID);
        if (request.method().equals(METHOD_SUBSCRIPTIONS_LISTEN)) {
            meta.set(MetaKeys.SUBSCRIPTION_ID, request.id());
        }
        if (!meta.isEmpty()) {
            params.set("_meta", meta);
        }
        boolean wanted = switch (Mcp.methodOf(message)) {
            case METHOD_NOTIFICATION_PROGRESS -> {
                JsonNode token = request.meta(MetaKeys.PROGRESS_TOKEN);
                params.set(MetaKeys.PROGRESS_TOKEN, token);
                yield token.isValueNode();
            }
            case METHOD_NOTIFICATION_MESSAGE -> {
                int least = LOG_LEVELS.indexOf(request.meta(MetaKeys.LOG_LEVEL).stringValue(""));
                yield !request.stateless()
                        || (least >= 0
                                && LOG_LEVELS.indexOf(params.path("level").stringValue("")) >= least);
            }
            case METHOD_NOTIFICATION_ELICITATION_COMPLETE -> !request.stateless();
            default -> true;
        };
        return wanted ? Optional.of(message.set("params", params)) : Optional.empty();
    }

    private void event(JsonNode message) {
        write(Bytes.concat(
                "event: message\ndata: ".getBytes(UTF_8), Mcp.JSON.writeValueAsBytes(message), "\n\n".getBytes(UTF_8)));
    }

    private void write(byte[] bytes) {
        if (closed) {
            return;
        }
        if (!streaming) {
            streaming = true;
            response.setContentType(MediaType.TEXT_EVENT_STREAM_VALUE);
            response.setHeader("X-Accel-Buffering", "no");
        }
        try {
            response.getOutputStream().write(bytes);
            response.flushBuffer();
        } catch (IOException _) {
            closed = true;
        }
        silence.reset().start();
    }
}
