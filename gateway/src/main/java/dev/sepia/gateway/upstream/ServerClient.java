package dev.sepia.gateway.upstream;

import static io.modelcontextprotocol.spec.HttpHeaders.MCP_SESSION_ID;
import static io.modelcontextprotocol.spec.HttpHeaders.PROTOCOL_VERSION;

import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One session with one server, shared by concurrent requests and opened again when the server has forgotten it. */
public final class ServerClient {
    private static final Logger log = LoggerFactory.getLogger(ServerClient.class);
    private static final ContentType JSON = ContentType.create("application/json");

    private final URI endpoint;
    private final Transport transport;
    private final AtomicLong requestIds = new AtomicLong();
    private final ReentrantLock opening = new ReentrantLock();
    private final AtomicReference<@Nullable Session> current = new AtomicReference<>();

    ServerClient(URI endpoint, Transport transport) {
        this.endpoint = endpoint;
        this.transport = transport;
    }

    /** Sends a request a second time only when the server has said that it does not know the session. */
    public Reply request(String method, JsonNode params, Allowance allowance) throws ServerFailure {
        long id = requestIds.incrementAndGet();
        ObjectNode request = Mcp.request(id, method, params);
        Session session = session(allowance);
        try (Exchange exchange = post(request, session, allowance)) {
            // The specification says 404, and widely used servers say 400.
            if (session.id() == null || (exchange.status() != 404 && exchange.status() != 400)) {
                return awaitReply(exchange, id, session, allowance);
            }
        }
        current.compareAndSet(session, null);
        Session renewed = session(allowance);
        try (Exchange exchange = post(request, renewed, allowance)) {
            return awaitReply(exchange, id, renewed, allowance);
        }
    }

    /** Lets the server free the session. */
    public void end() {
        Session session = current.getAndSet(null);
        if (session != null && session.id() != null) {
            try {
                transport
                        .send(http("DELETE", session), new Allowance(Duration.ofSeconds(5), 1))
                        .close();
            } catch (ServerFailure e) {
                log.debug("A session was not ended: the server {}", e.reason());
            }
        }
    }

    private Session session(Allowance allowance) throws ServerFailure {
        Session session = current.get();
        if (session != null) {
            return session;
        }
        try {
            if (!opening.tryLock(allowance.timeLeft().toNanos(), TimeUnit.NANOSECONDS)) {
                throw ServerFailure.beforeRunning(allowance.tooSlow());
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw ServerFailure.beforeRunning(allowance.tooSlow());
        }
        try {
            session = current.get();
            if (session == null) {
                session = initialize(allowance);
                current.set(session);
            }
            return session;
        } catch (ServerFailure e) {
            throw ServerFailure.beforeRunning(e.reason());
        } finally {
            opening.unlock();
        }
    }

    private Session initialize(Allowance allowance) throws ServerFailure {
        ObjectNode params = Mcp.object().put("protocolVersion", Mcp.REVISIONS.getFirst());
        params.putPOJO("clientInfo", Mcp.SEPIA).putObject("capabilities");
        long id = requestIds.incrementAndGet();
        Session session;
        try (Exchange exchange = post(Mcp.request(id, McpSchema.METHOD_INITIALIZE, params), Session.NONE, allowance)) {
            String sessionId = exchange.header(MCP_SESSION_ID);
            if (!(awaitReply(exchange, id, new Session(sessionId, null), allowance)
                    instanceof Reply.Result(JsonNode result))) {
                throw ServerFailure.beforeRunning("refused to start a session");
            }
            String revision = result.path("protocolVersion").asString("");
            // Libraries that answer with the first revision over this transport list and call tools in the same way.
            if (!Mcp.REVISIONS.contains(revision) && !revision.equals(ProtocolVersions.MCP_2024_11_05)) {
                throw ServerFailure.beforeRunning("speaks no revision of MCP that Sepia does");
            }
            session = new Session(sessionId, revision);
        }
        post(Mcp.notification(McpSchema.METHOD_NOTIFICATION_INITIALIZED), session, allowance)
                .close();
        return session;
    }

    private Reply awaitReply(Exchange exchange, long id, Session session, Allowance allowance) throws ServerFailure {
        int status = exchange.status();
        if (status != 200) {
            String answer = "answered HTTP " + status;
            throw status >= 400 && status < 500
                    ? ServerFailure.beforeRunning(answer)
                    : ServerFailure.afterSending(answer);
        }
        return exchange.read(message -> {
            if (message.has("method")) {
                answer(message, session, allowance);
            } else if (message.path("id").asLong(0) == id) {
                return Optional.of(reply(message));
            }
            return Optional.empty();
        });
    }

    private static Reply reply(JsonNode response) throws ServerFailure {
        if (response.path("result").isObject()) {
            return new Reply.Result(response.path("result"));
        }
        if (response.path("error").isObject()) {
            return new Reply.Rejection(response.path("error"));
        }
        throw ServerFailure.afterSending("answered with neither a result nor an error");
    }

    /** A server that asks something in the middle of a call waits until it is answered. */
    private void answer(JsonNode message, Session session, Allowance allowance) throws ServerFailure {
        if (message.has("id")) {
            boolean ping = message.path("method").asString("").equals(McpSchema.METHOD_PING);
            try {
                post(
                                Mcp.response(message.path("id"), ping ? Reply.empty() : Reply.methodNotFound()),
                                session,
                                allowance)
                        .close();
            } catch (ServerFailure e) {
                throw ServerFailure.afterSending(e.reason());
            }
        }
    }

    private Exchange post(JsonNode message, Session session, Allowance allowance) throws ServerFailure {
        HttpUriRequestBase request = http("POST", session);
        request.setHeader("Accept", "application/json, text/event-stream");
        request.setEntity(new ByteArrayEntity(Mcp.JSON.writeValueAsBytes(message), JSON));
        return transport.send(request, allowance);
    }

    private HttpUriRequestBase http(String method, Session session) {
        HttpUriRequestBase request = new HttpUriRequestBase(method, endpoint);
        if (session.id() != null) {
            request.setHeader(MCP_SESSION_ID, session.id());
        }
        if (session.revision() != null) {
            request.setHeader(PROTOCOL_VERSION, session.revision());
        }
        return request;
    }

    private record Session(@Nullable String id, @Nullable String revision) {
        static final Session NONE = new Session(null, null);
    }

    @FunctionalInterface
    interface Transport {
        Exchange send(HttpUriRequestBase request, Allowance allowance) throws ServerFailure;
    }
}
