package dev.sepia.gateway.endpoint;

import static io.modelcontextprotocol.spec.HttpHeaders.MCP_SESSION_ID;
import static io.modelcontextprotocol.spec.HttpHeaders.PROTOCOL_VERSION;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_INITIALIZE;
import static java.util.Objects.requireNonNullElse;

import dev.sepia.gateway.protocol.Ability;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.MirroredHeaders;
import dev.sepia.gateway.protocol.Reply;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.spec.McpSchema;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** A client's message, and the revision that it is in. A GET or a DELETE has an empty message. */
record Incoming(HttpServletRequest http, JsonNode message, boolean stateless) {
    private static final int MAX_BYTES = 8 * 1024 * 1024;

    static Incoming read(HttpServletRequest http) throws IOException, BadMessage {
        JsonNode message = http.getMethod().equals("POST") ? parse(body(http)) : Mcp.object();
        String inHeader = http.getHeader(PROTOCOL_VERSION);
        JsonNode inBody = message.path("params").path("_meta").path(MetaKeys.PROTOCOL_VERSION);
        if (Mcp.methodOf(message).equals(METHOD_INITIALIZE)
                || (inBody.isMissingNode() && (inHeader == null || Mcp.SESSION_REVISIONS.contains(inHeader)))) {
            return new Incoming(http, message, false);
        }
        var incoming = new Incoming(http, message, true);
        Optional<Reply> fault = incoming.faultAsStateless(inHeader, inBody.stringValue(null));
        if (fault.isPresent()) {
            throw new BadMessage(HttpStatus.BAD_REQUEST, incoming.id(), fault.get());
        }
        return incoming;
    }

    String method() {
        return Mcp.methodOf(message);
    }

    JsonNode id() {
        return message.path("id");
    }

    JsonNode params() {
        return message.path("params");
    }

    JsonNode meta(String key) {
        return params().path("_meta").path(key);
    }

    boolean isRequest() {
        return message.has("method") && message.has("id");
    }

    ClientSession session() {
        return new ClientSession(stateless ? "" : requireNonNullElse(http.getHeader(MCP_SESSION_ID), ""));
    }

    Set<Ability> abilities() {
        if (stateless) {
            return Ability.declaredIn(meta(MetaKeys.CLIENT_CAPABILITIES));
        }
        return method().equals(METHOD_INITIALIZE)
                ? Ability.declaredIn(params().path("capabilities"))
                : session().abilities();
    }

    /** A copy, which another thread may read after the HTTP request has ended. */
    Function<String, @Nullable String> headers() {
        Map<String, String> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        http.getHeaderNames().asIterator().forEachRemaining(name -> copy.put(name, http.getHeader(name)));
        return copy::get;
    }

    boolean acceptsStream() {
        return String.valueOf(http.getHeader("Accept"))
                .toLowerCase(Locale.ROOT)
                .contains(MediaType.TEXT_EVENT_STREAM_VALUE);
    }

    private Optional<Reply> faultAsStateless(@Nullable String inHeader, @Nullable String inBody) {
        String wanted = inBody == null ? String.valueOf(inHeader) : inBody;
        if (inBody != null && !inBody.equals(inHeader)) {
            return Optional.of(Reply.error(
                    ErrorCodes.HEADER_MISMATCH,
                    "The header " + PROTOCOL_VERSION + " is missing, or differs from the body."));
        }
        if (!wanted.equals(Mcp.STATELESS_REVISION)) {
            ObjectNode error = Mcp.object()
                    .put("code", ErrorCodes.UNSUPPORTED_PROTOCOL_VERSION)
                    .put("message", "Unsupported protocol version.");
            error.putObject("data").put("requested", wanted).putPOJO("supported", Mcp.REVISIONS);
            return Optional.of(new Reply.Rejection(error));
        }
        if (!isRequest()) {
            return Optional.empty();
        }
        if (inBody == null || !meta(MetaKeys.CLIENT_CAPABILITIES).isObject()) {
            return Optional.of(Reply.error(
                    ErrorCodes.INVALID_PARAMS,
                    "In this revision, _meta must hold %s and %s."
                            .formatted(MetaKeys.PROTOCOL_VERSION, MetaKeys.CLIENT_CAPABILITIES)));
        }
        return MirroredHeaders.ofRequest(method(), params()).mismatchWith(http::getHeader);
    }

    private static byte[] body(HttpServletRequest http) throws IOException, BadMessage {
        if (!String.valueOf(http.getContentType())
                .toLowerCase(Locale.ROOT)
                .startsWith(MediaType.APPLICATION_JSON_VALUE)) {
            throw new BadMessage(HttpStatus.UNSUPPORTED_MEDIA_TYPE, "Send Content-Type: application/json.");
        }
        byte[] body = http.getInputStream().readNBytes(MAX_BYTES + 1);
        if (body.length > MAX_BYTES) {
            throw new BadMessage(HttpStatus.CONTENT_TOO_LARGE, "A request may have at most 8 MiB.");
        }
        return body;
    }

    private static JsonNode parse(byte[] body) throws BadMessage {
        JsonNode message;
        try {
            message = Mcp.JSON.readTree(body);
        } catch (JacksonException _) {
            throw new BadMessage(
                    HttpStatus.BAD_REQUEST,
                    NullNode.getInstance(),
                    Reply.error(ErrorCodes.PARSE_ERROR, "The JSON is malformed or too complex."));
        }
        JsonNode id = message.path("id");
        boolean wellFormed = message.has("method")
                ? message.path("method").isString() && (id.isMissingNode() || id.isString() || id.isNumber())
                : message.has("result") || message.has("error");
        if (!wellFormed || !message.path("jsonrpc").stringValue("").equals(McpSchema.JSONRPC_VERSION)) {
            throw new BadMessage(HttpStatus.BAD_REQUEST, "Send one JSON-RPC 2.0 message. Batches are not accepted.");
        }
        return message;
    }
}
