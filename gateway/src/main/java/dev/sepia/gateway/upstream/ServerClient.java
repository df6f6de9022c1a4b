package dev.sepia.gateway.upstream;

import static io.modelcontextprotocol.modern.McpSchema.METHOD_NOTIFICATION_CANCELLED;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_LOGGING_SET_LEVEL;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_TOOLS_LIST_CHANGED;

import dev.sepia.gateway.protocol.Ability;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.protocol.Translation;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One session with one server, shared by concurrent requests and opened again when the server has forgotten it. */
public final class ServerClient {
    private static final Logger LOG = LoggerFactory.getLogger(ServerClient.class);
    private static final int MAX_ROUNDS = 16;
    /** A stateless server sends these with HTTP 400 or 404, and they are about the request, not the revision. */
    private static final Set<Integer> ANSWERS = Set.of(
            ErrorCodes.METHOD_NOT_FOUND,
            ErrorCodes.INVALID_PARAMS,
            ErrorCodes.HEADER_MISMATCH,
            ErrorCodes.MISSING_REQUIRED_CLIENT_CAPABILITY);

    private final Wire wire;
    private final Inbox inbox;
    private final Handshakes handshakes;
    private final Watch watch;
    private final Consumer<JsonNode> changes;
    private volatile Credentials latest = Credentials.NONE;

    ServerClient(Wire wire, boolean statelessFirst, Watch.Budget budget, Consumer<JsonNode> changes) {
        this.wire = wire;
        this.changes = changes;
        inbox = new Inbox(wire, changes);
        handshakes = new Handshakes(wire, inbox, statelessFirst);
        watch = new Watch(wire, inbox, budget, changes);
    }

    public JsonNode capabilities(Credentials credentials, Allowance allowance) throws ServerFailure {
        return connect(credentials, allowance).capabilities();
    }

    /** Has the server announce changes from now on, those to these resources too. */
    public void watch(Set<String> resources, Credentials credentials, Allowance allowance) throws ServerFailure {
        watch.follow(resources, connect(credentials, allowance), credentials, allowance);
    }

    /** The final reply. When a stateless server asks for input, the peer is asked and the request sent again with it. */
    public Reply request(Request request) throws ServerFailure {
        Reply reply = send(request);
        for (int round = 1;
                reply instanceof Reply.Result(ObjectNode result) && Translation.asksForInput(result);
                round++) {
            if (round > MAX_ROUNDS) {
                throw ServerFailure.afterSending("asked for input more than %d times".formatted(MAX_ROUNDS));
            }
            try {
                reply = send(withInput(request, result));
            } catch (ServerFailure failure) {
                throw failure.onceSent();
            }
        }
        return reply;
    }

    /** Lets the server free the session. */
    public void end() {
        watch.close();
        handshakes
                .take()
                .filter(handshake -> handshake.sessionId() != null)
                .ifPresent(handshake -> inTheBackground(allowance -> wire.delete(handshake, latest, allowance)));
    }

    private Handshake connect(Credentials credentials, Allowance allowance) throws ServerFailure {
        latest = credentials;
        Handshake handshake = handshakes.get(credentials, allowance);
        watch.keepOpen(handshake, credentials);
        return handshake;
    }

    /** Sends a request a second time only when the server has said that it does not know the session or the revision. */
    private Reply send(Request request) throws ServerFailure {
        for (boolean renewed = false; ; renewed = true) {
            Handshake handshake = connect(request.credentials(), request.allowance());
            if (handshake.isStateless() && request.method().equals(METHOD_LOGGING_SET_LEVEL)) {
                wire.logFrom(request.params().path("level").stringValue(null));
                return Reply.empty();
            }
            long id = wire.nextId();
            inbox.expect(id, request.peer());
            try (Exchange exchange = wire.request(id, request, handshake)) {
                if (!isTurnedDown(exchange)) {
                    return inbox.replyTo(id, request, exchange, handshake);
                }
                Optional<Reply> answer = handshake.isStateless() ? answerIn(exchange) : Optional.empty();
                if (answer.isPresent()) {
                    return answer.get();
                }
                handshakes.forget(handshake);
                changes.accept(Mcp.notification(METHOD_NOTIFICATION_TOOLS_LIST_CHANGED));
                if (renewed || (handshake.sessionId() == null && !handshake.isStateless())) {
                    throw ServerFailure.beforeRunning("answered HTTP " + exchange.status());
                }
            } catch (ServerFailure failure) {
                if (failure.mayHaveRun() && request.allowance().isOver() && !handshake.isStateless()) {
                    JsonNode cancelled = Mcp.notification(
                            METHOD_NOTIFICATION_CANCELLED, Mcp.object().put("requestId", id));
                    inTheBackground(allowance -> wire.tell(cancelled, handshake, request.credentials(), allowance));
                }
                throw failure;
            } finally {
                inbox.forget(id);
            }
        }
    }

    /** For an unknown session the specification says 404, and widely used servers say 400. */
    static boolean isTurnedDown(Exchange exchange) {
        return exchange.status() == 404 || exchange.status() == 400;
    }

    private static Optional<Reply> answerIn(Exchange exchange) {
        try {
            return exchange.next()
                    .flatMap(Reply::in)
                    .filter(reply -> reply instanceof Reply.Rejection rejection && ANSWERS.contains(rejection.code()));
        } catch (ServerFailure _) {
            return Optional.empty();
        }
    }

    private Request withInput(Request request, JsonNode asked) throws ServerFailure {
        ObjectNode params = Mcp.shallowCopy(request.params());
        for (Map.Entry<String, JsonNode> input : asked.path("inputRequests").properties()) {
            Peer peer = request.peer();
            if (peer == null
                    || !Ability.cover(wire.abilities(), input.getValue())
                    || !(request.allowance().await(peer.ask(input.getValue()))
                            instanceof Reply.Result(ObjectNode answer))) {
                throw ServerFailure.afterSending("asked for input that the client did not give");
            }
            params.withObjectProperty("inputResponses").set(input.getKey(), answer);
        }
        if (asked.has("requestState")) {
            params.set("requestState", asked.path("requestState"));
        }
        return request.with(params);
    }

    /** For a courtesy to the server, on which nothing depends. */
    private static void inTheBackground(Courtesy courtesy) {
        Thread.startVirtualThread(() -> {
            try {
                courtesy.pay(new Allowance(Duration.ofSeconds(5), 1));
            } catch (ServerFailure failure) {
                LOG.debug("A message was not delivered: the server {}", failure.reason());
            }
        });
    }

    @FunctionalInterface
    private interface Courtesy {
        void pay(Allowance allowance) throws ServerFailure;
    }
}
