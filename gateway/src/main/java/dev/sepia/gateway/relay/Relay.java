package dev.sepia.gateway.relay;

import com.google.common.base.Stopwatch;
import dev.sepia.core.json.Json;
import dev.sepia.core.storage.Notifications;
import dev.sepia.gateway.protocol.Ability;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.relay.Conversation.Asked;
import dev.sepia.gateway.upstream.Peer;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Runs one request against a server and keeps its client informed. A request stays on the replica where it began, however
 * often the server asks for input, so that it is authorised, confirmed and audited as one call.
 */
@Service
public class Relay {
    static final Duration TICK = Duration.ofMillis(100);
    private static final Logger LOG = LoggerFactory.getLogger(Relay.class);
    private static final Duration ANSWER_TIME = Duration.ofMinutes(10);
    private static final String INPUT = "input";

    private final Mailboxes mailboxes;
    private final Cancellations cancellations;
    private final Notifications notifications;
    private final InlineRequests inline;

    Relay(Mailboxes mailboxes, Cancellations cancellations, Notifications notifications, InlineRequests inline) {
        this.mailboxes = mailboxes;
        this.cancellations = cancellations;
        this.notifications = notifications;
        this.inline = inline;
    }

    /**
     * A client's request.
     *
     * @param client stands for its session, or for its credential if it has none
     */
    public record Asker(
            Address client, boolean stateless, Set<Ability> abilities, JsonNode id, String method, JsonNode params) {
        /** A question ends a stateless client's HTTP request, while the work goes on. */
        boolean mayBeParked() {
            return stateless && !abilities.isEmpty();
        }

        static Address ofRequest(Address client, JsonNode id) {
            return client.child("request " + id);
        }

        static Address ofQuestion(Address client, String id) {
            return client.child("question " + id);
        }

        /** A stateless client answers by sending the same request again, and no other will do. */
        Address question(String id) {
            return stateless
                    ? ofQuestion(client, id)
                            .child(method + Json.digest(Mcp.shallowCopy(params).retain("name", "uri", "arguments")))
                    : ofQuestion(client, id);
        }
    }

    public void run(Asker asker, Outlet outlet, Function<Peer, Reply> work) throws InterruptedException {
        if (asker.stateless() && asker.params().has("requestState")) {
            resume(asker, outlet);
        } else {
            var conversation = new Conversation();
            Stopwatch age = Stopwatch.createStarted();
            Waiting.Task pump =
                    () -> pump(asker, conversation, outlet, age, () -> Asker.ofRequest(asker.client(), asker.id()));
            if (asker.mayBeParked()) {
                Thread.startVirtualThread(() -> conversation.run(work));
                pump.run();
            } else {
                inline.run(conversation, work, pump);
            }
        }
    }

    public void cancel(Address client, JsonNode requestId) {
        cancellations.cancel(Asker.ofRequest(client, requestId));
    }

    /** Takes the response of a client with a session. One that nobody waits for is dropped. */
    public void answer(Address client, JsonNode response) {
        var _ = mailboxes.answer(Asker.ofQuestion(client, response.path("id").stringValue("")), response);
    }

    private void pump(
            Asker asker, Conversation conversation, Outlet outlet, Stopwatch age, Supplier<Address> cancellable)
            throws InterruptedException {
        boolean parked = false;
        try {
            parked = pumpUntilParked(asker, conversation, outlet, age, cancellable);
        } finally {
            if (!parked) {
                conversation.delivery().complete(null);
            }
        }
    }

    /** False if the request ended instead. Most end within one tick, and pay nothing for being cancellable. */
    private boolean pumpUntilParked(
            Asker asker, Conversation conversation, Outlet outlet, Stopwatch age, Supplier<Address> cancellable)
            throws InterruptedException {
        // A stateless client's ids are not unique, and it cancels by closing its stream.
        boolean watching = asker.stateless() && !(outlet instanceof Forwarding);
        while (true) {
            switch (conversation.next(TICK)) {
                case Conversation.Silence _ -> outlet.beat();
                case Conversation.Told told -> outlet.send(told.notification());
                case Asked asked -> {
                    Optional<String> id = openMailbox(asker, asked);
                    if (id.isPresent() && asker.stateless()) {
                        park(asker, conversation, asked, id.get(), outlet);
                        return true;
                    }
                    id.ifPresent(opened -> ask(asker, conversation, asked, opened, outlet));
                }
                case Conversation.Ended _
                when conversation.cancellation().isDone() -> {
                    outlet.abandon();
                    return false;
                }
                case Conversation.Ended(Reply reply) -> {
                    outlet.finish(reply);
                    return false;
                }
                case Conversation.Broke(RuntimeException failure) -> throw failure;
            }
            if (asker.stateless() && outlet.isClosed()) {
                conversation.cancellation().complete(null);
            }
            if (!watching && age.elapsed().compareTo(TICK) >= 0) {
                watching = true;
                cancellations.watch(cancellable.get(), age, conversation);
            }
        }
    }

    /** The question's id. A failure goes to the server, since an HTTP error would invite the client to run the tool again. */
    private Optional<String> openMailbox(Asker asker, Asked asked) {
        String id = UUID.randomUUID().toString();
        try {
            mailboxes.open(asker.question(id));
            return Optional.of(id);
        } catch (RuntimeException failure) {
            LOG.warn("A server's question could not be put to its client", failure);
            Waiting.inTheBackground(() ->
                    asked.answer().complete(Reply.error(ErrorCodes.INTERNAL_ERROR, "The client could not be asked.")));
            return Optional.empty();
        }
    }

    private void ask(Asker asker, Conversation conversation, Asked asked, String id, Outlet outlet) {
        ObjectNode params = asked.request().withObjectProperty("params");
        if (params.path("mode").stringValue("").equals("url") && !params.has("elicitationId")) {
            params.put("elicitationId", id);
        }
        Address question = asker.question(id);
        outlet.send(Mcp.notification(Mcp.methodOf(asked.request()), params).put("id", id));
        CompletableFuture<?> end = outlet.isClosed() ? CompletableFuture.completedFuture(id) : conversation.over;
        Waiting.inTheBackground(() -> asked.answer()
                .complete(mailboxes
                        .awaitAnswer(question, end)
                        .orElse(Reply.error(ErrorCodes.INTERNAL_ERROR, "The client did not answer."))));
    }

    /** Ends the client's HTTP request with the question, and keeps the server waiting until the client is back. */
    private void park(Asker asker, Conversation conversation, Asked asked, String id, Outlet outlet) {
        Address question = asker.question(id);
        ObjectNode result = Mcp.object().put("resultType", "input_required").put("requestState", id);
        result.putObject("inputRequests").set(INPUT, asked.request());
        outlet.finish(new Reply.Result(result));
        var end = new CompletableFuture<>().completeOnTimeout(id, ANSWER_TIME.toNanos(), TimeUnit.NANOSECONDS);
        Waiting.inTheBackground(() -> {
            Optional<Reply> answer = Optional.empty();
            try {
                answer = mailboxes.awaitAnswer(question, end);
            } finally {
                end.complete(id);
                if (answer.isEmpty()) {
                    conversation.cancellation().complete(null);
                    conversation.delivery().complete(null);
                }
            }
            if (answer.isPresent()) {
                Reply given = answer.get();
                Thread.startVirtualThread(() -> asked.answer().complete(given));
                pump(
                        asker,
                        conversation,
                        new Forwarding(mailboxes, sequel(question)),
                        Stopwatch.createStarted(),
                        () -> question);
            }
        });
    }

    private void resume(Asker asker, Outlet outlet) throws InterruptedException {
        Address question = asker.question(asker.params().path("requestState").stringValue(""));
        if (!(asker.params().path("inputResponses").path(INPUT) instanceof ObjectNode answer)) {
            outlet.finish(
                    Reply.error(ErrorCodes.INVALID_PARAMS, "inputResponses must answer each of the inputRequests."));
        } else if (!mailboxes.answer(question, Mcp.object().set("result", answer))) {
            outlet.finish(lost());
        } else {
            new Forwarding(mailboxes, sequel(question)).copyTo(outlet, notifications);
            if (outlet.isClosed()) {
                cancellations.cancel(question);
            }
        }
    }

    static Reply lost() {
        return Reply.error(
                ErrorCodes.INVALID_PARAMS,
                "No request waits for this answer any longer, or the request was another. Part of it may have run:"
                        + " check before you start again.");
    }

    private static Address sequel(Address question) {
        return question.child("sequel");
    }
}
