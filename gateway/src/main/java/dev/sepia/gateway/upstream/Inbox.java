package dev.sepia.gateway.upstream;

import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_ELICITATION_COMPLETE;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_MESSAGE;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_PROGRESS;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_PROMPTS_LIST_CHANGED;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_RESOURCES_LIST_CHANGED;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_RESOURCES_UPDATED;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_TOOLS_LIST_CHANGED;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_PING;

import dev.sepia.gateway.protocol.Ability;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads what a server sends, and takes each message to whoever it is meant for. */
final class Inbox {
    private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);

    private final Wire wire;
    private final Consumer<JsonNode> changes;
    private final Map<Long, Peer> waiting = new ConcurrentHashMap<>();

    Inbox(Wire wire, Consumer<JsonNode> changes) {
        this.wire = wire;
        this.changes = changes;
    }

    /** Call it before the request is sent, because its progress may come on the session's own stream. */
    void expect(long id, @Nullable Peer peer) {
        if (peer != null) {
            waiting.put(id, peer);
        }
    }

    void forget(long id) {
        waiting.remove(id);
    }

    /** The reply to a request that the server has taken. */
    Reply replyTo(long id, Request request, Exchange exchange, Handshake handshake) throws ServerFailure {
        int status = exchange.status();
        if (status != 200) {
            String answer = "answered HTTP " + status;
            throw status >= 400 && status < 500
                    ? ServerFailure.beforeRunning(answer)
                    : ServerFailure.afterSending(answer);
        }
        try {
            Optional<Reply> reply = read(id, request, exchange, handshake);
            Optional<EventStream.Bookmark> bookmark = exchange.bookmark().filter(_ -> !handshake.isStateless());
            while (reply.isEmpty() && bookmark.isPresent()) {
                EventStream.Bookmark from = bookmark.get();
                request.allowance()
                        .await(new CompletableFuture<>()
                                .completeOnTimeout(from, from.pause().toMillis(), TimeUnit.MILLISECONDS));
                try (Exchange rest = wire.get(from.eventId(), handshake, request.credentials(), request.allowance())) {
                    if (rest.status() != 200) {
                        break;
                    }
                    reply = read(id, request, rest, handshake);
                    bookmark = rest.bookmark().or(() -> Optional.of(from));
                }
            }
            return reply.orElseThrow(() -> ServerFailure.afterSending(
                    exchange.isStream()
                            ? "closed the connection before it had answered"
                            : "sent something other than the answer"));
        } catch (ServerFailure failure) {
            throw failure.onceSent();
        }
    }

    private Optional<Reply> read(long id, Request request, Exchange exchange, Handshake handshake)
            throws ServerFailure {
        for (Optional<JsonNode> next = exchange.next(); next.isPresent(); next = exchange.next()) {
            JsonNode message = next.get();
            if (message.has("method")) {
                receive(message, request, handshake);
            } else if (message.path("id").asLong(0) == id) {
                return Optional.of(Reply.in(message)
                        .orElseThrow(() -> ServerFailure.afterSending("answered with neither a result nor an error")));
            }
        }
        return Optional.empty();
    }

    /** Takes a request or a notification that came on the stream that {@code cause} opened. */
    void receive(JsonNode message, Request cause, Handshake handshake) throws ServerFailure {
        if (message.has("id")) {
            answer(message, cause, handshake);
            return;
        }
        ObjectNode notification = Mcp.shallowCopy(message);
        switch (Mcp.methodOf(message)) {
            case METHOD_NOTIFICATION_PROGRESS ->
                tell(waiting.get(message.at("/params/progressToken").asLong(0)), notification);
            case METHOD_NOTIFICATION_MESSAGE, METHOD_NOTIFICATION_ELICITATION_COMPLETE ->
                tell(addressee(cause), notification);
            case METHOD_NOTIFICATION_TOOLS_LIST_CHANGED,
                    METHOD_NOTIFICATION_PROMPTS_LIST_CHANGED,
                    METHOD_NOTIFICATION_RESOURCES_LIST_CHANGED,
                    METHOD_NOTIFICATION_RESOURCES_UPDATED -> changes.accept(message);
            default -> {}
        }
    }

    /** A server that asks something in the middle of a call waits until it is answered. */
    private void answer(JsonNode question, Request cause, Handshake handshake) throws ServerFailure {
        Peer peer = addressee(cause);
        JsonNode id = question.path("id");
        CompletableFuture<Reply> answer = peer != null && Ability.cover(wire.abilities(), question)
                ? peer.ask(question)
                : CompletableFuture.completedFuture(
                        Mcp.methodOf(question).equals(METHOD_PING) ? Reply.empty() : Reply.methodNotFound());
        if (answer.isDone()) {
            wire.tell(Mcp.response(id, answer.join()), handshake, cause.credentials(), cause.allowance());
            return;
        }
        var _ = answer.thenAccept(reply -> {
            try {
                wire.tell(Mcp.response(id, reply), handshake, cause.credentials(), cause.allowance());
            } catch (ServerFailure failure) {
                LOG.debug("An answer was not delivered: the server {}", failure.reason());
            }
        });
    }

    /** A message on the session's own stream names no request, so it has an addressee only while just one runs. */
    private @Nullable Peer addressee(Request cause) {
        if (cause.peer() != null) {
            return cause.peer();
        }
        List<Peer> peers = List.copyOf(waiting.values());
        return peers.size() == 1 ? peers.getFirst() : null;
    }

    private static void tell(@Nullable Peer peer, ObjectNode notification) {
        if (peer != null) {
            peer.tell(notification);
        }
    }
}
