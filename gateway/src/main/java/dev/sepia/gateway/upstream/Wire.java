package dev.sepia.gateway.upstream;

import static io.modelcontextprotocol.spec.HttpHeaders.LAST_EVENT_ID;
import static io.modelcontextprotocol.spec.HttpHeaders.MCP_SESSION_ID;
import static io.modelcontextprotocol.spec.HttpHeaders.PROTOCOL_VERSION;

import dev.sepia.gateway.protocol.Ability;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.MirroredHeaders;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts messages for one server into HTTP requests, as the agreed revision wants them. */
final class Wire {
    private static final ContentType JSON = ContentType.create("application/json");
    private static final Set<String> PER_HOP =
            Set.of(MetaKeys.PROTOCOL_VERSION, MetaKeys.CLIENT_CAPABILITIES, MetaKeys.CLIENT_INFO);

    private final URI endpoint;
    private final Set<Ability> abilities;
    private final Transport transport;
    private final AtomicLong requestIds = new AtomicLong();
    private volatile @Nullable String logLevel;

    Wire(URI endpoint, Set<Ability> abilities, Transport transport) {
        this.endpoint = endpoint;
        this.abilities = abilities;
        this.transport = transport;
    }

    Set<Ability> abilities() {
        return abilities;
    }

    String authority() {
        return endpoint.getAuthority();
    }

    /** A stateless server wants on each request what a client with a session says once. */
    void logFrom(@Nullable String level) {
        logLevel = level;
    }

    long nextId() {
        return requestIds.incrementAndGet();
    }

    /** The request's id is its progress token too, since two clients may have chosen the same one. */
    Exchange request(long id, Request request, Handshake handshake) throws ServerFailure {
        ObjectNode params = Mcp.shallowCopy(request.params());
        ObjectNode meta = Mcp.shallowCopy(params.path("_meta")).remove(PER_HOP);
        if (meta.has(MetaKeys.PROGRESS_TOKEN)) {
            meta.put(MetaKeys.PROGRESS_TOKEN, id);
        }
        Map<String, String> headers = new HashMap<>();
        if (handshake.isStateless()) {
            meta.put(MetaKeys.PROTOCOL_VERSION, Mcp.STATELESS_REVISION)
                    .putPOJO(MetaKeys.CLIENT_INFO, Mcp.SEPIA)
                    .set(MetaKeys.CLIENT_CAPABILITIES, Ability.asCapabilities(abilities));
            if (logLevel != null && !meta.has(MetaKeys.LOG_LEVEL)) {
                meta.put(MetaKeys.LOG_LEVEL, logLevel);
            }
            headers.putAll(MirroredHeaders.ofRequest(request.method(), params).encoded());
            headers.putAll(request.arguments().encoded());
        } else {
            meta.remove(MetaKeys.LOG_LEVEL);
        }
        params.remove("_meta");
        if (!meta.isEmpty()) {
            params.set("_meta", meta);
        }
        var outgoing = new Outgoing("POST", handshake, headers, Mcp.request(id, request.method(), params));
        return send(outgoing, request.credentials(), request.allowance());
    }

    /** For a notification or a response, which has no answer. */
    void tell(JsonNode message, Handshake handshake, Credentials credentials, Allowance allowance)
            throws ServerFailure {
        send(new Outgoing("POST", handshake, Map.of(), message), credentials, allowance)
                .close();
    }

    /** Opens a session's own stream, or goes on with one that the server has interrupted. */
    Exchange get(@Nullable String lastEventId, Handshake handshake, Credentials credentials, Allowance allowance)
            throws ServerFailure {
        Map<String, String> headers = lastEventId == null ? Map.of() : Map.of(LAST_EVENT_ID, lastEventId);
        return send(new Outgoing("GET", handshake, headers, null), credentials, allowance);
    }

    void delete(Handshake handshake, Credentials credentials, Allowance allowance) throws ServerFailure {
        send(new Outgoing("DELETE", handshake, Map.of(), null), credentials, allowance)
                .close();
    }

    private Exchange send(Outgoing outgoing, Credentials credentials, Allowance allowance) throws ServerFailure {
        for (boolean renewed = false; ; renewed = true) {
            Map<String, String> presented = credentials.headers();
            Exchange exchange = transport.send(http(outgoing, presented), allowance);
            int status = exchange.status();
            if (status != 401 && status != 403) {
                return exchange;
            }
            exchange.close();
            if (renewed
                    || !credentials.renew(
                            new Credentials.Refusal(status, exchange.header("WWW-Authenticate"), presented))) {
                throw ServerFailure.beforeRunning("refused Sepia's access with HTTP " + status);
            }
        }
    }

    private HttpUriRequestBase http(Outgoing outgoing, Map<String, String> presented) {
        HttpUriRequestBase request = new HttpUriRequestBase(outgoing.method(), endpoint);
        presented.forEach(request::setHeader);
        outgoing.headers().forEach(request::setHeader);
        request.setHeader("Accept", "application/json, text/event-stream");
        Handshake handshake = outgoing.handshake();
        if (handshake.sessionId() != null) {
            request.setHeader(MCP_SESSION_ID, handshake.sessionId());
        }
        if (handshake.revision() != null) {
            request.setHeader(PROTOCOL_VERSION, handshake.revision());
        }
        if (outgoing.message() != null) {
            request.setEntity(new ByteArrayEntity(Mcp.JSON.writeValueAsBytes(outgoing.message()), JSON));
        }
        return request;
    }

    private record Outgoing(
            String method,
            Handshake handshake,
            Map<String, String> headers,
            @Nullable JsonNode message) {}

    @FunctionalInterface
    interface Transport {
        Exchange send(HttpUriRequestBase request, Allowance allowance) throws ServerFailure;
    }
}
