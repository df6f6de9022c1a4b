package dev.sepia.gateway.endpoint;

import static io.modelcontextprotocol.modern.McpSchema.METHOD_NOTIFICATION_CANCELLED;
import static io.modelcontextprotocol.modern.McpSchema.METHOD_NOTIFICATION_SUBSCRIPTIONS_ACKNOWLEDGED;
import static io.modelcontextprotocol.modern.McpSchema.METHOD_SERVER_DISCOVER;
import static io.modelcontextprotocol.modern.McpSchema.METHOD_SUBSCRIPTIONS_LISTEN;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_INITIALIZE;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_LOGGING_SET_LEVEL;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_PING;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_RESOURCES_SUBSCRIBE;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_RESOURCES_UNSUBSCRIBE;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_TOOLS_CALL;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_TOOLS_LIST;

import dev.sepia.gateway.call.CallId;
import dev.sepia.gateway.call.CallRequest;
import dev.sepia.gateway.call.ToolCalls;
import dev.sepia.gateway.catalog.ToolLists;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.relay.ChangeFeeds;
import dev.sepia.gateway.relay.ChangeFeeds.Listener;
import dev.sepia.gateway.relay.Interests;
import dev.sepia.gateway.relay.Relay;
import dev.sepia.gateway.relay.Relay.Asker;
import dev.sepia.gateway.relay.ResourceSubscriptions;
import dev.sepia.gateway.tool.Toolbox;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Hands each MCP message to whatever answers it. */
@Component
class McpMethods {
    private static final Set<String> ONLY_WITH_SESSIONS =
            Set.of(METHOD_PING, METHOD_LOGGING_SET_LEVEL, METHOD_RESOURCES_SUBSCRIBE, METHOD_RESOURCES_UNSUBSCRIBE);
    private static final Set<String> ONLY_STATELESS = Set.of(METHOD_SERVER_DISCOVER, METHOD_SUBSCRIPTIONS_LISTEN);

    private final Introductions introductions;
    private final ToolLists lists;
    private final ToolCalls calls;
    private final OtherFeatures features;
    private final Relay relay;
    private final ChangeFeeds feeds;
    private final ResourceSubscriptions subscriptions;

    McpMethods(
            Introductions introductions,
            ToolLists lists,
            ToolCalls calls,
            OtherFeatures features,
            Relay relay,
            ChangeFeeds feeds,
            ResourceSubscriptions subscriptions) {
        this.introductions = introductions;
        this.lists = lists;
        this.calls = calls;
        this.features = features;
        this.relay = relay;
        this.feeds = feeds;
        this.subscriptions = subscriptions;
    }

    void answer(Visit visit) throws InterruptedException {
        Incoming request = visit.request();
        HttpOutlet outlet = visit.outlet();
        if ((request.stateless() ? ONLY_WITH_SESSIONS : ONLY_STATELESS).contains(request.method())) {
            outlet.finish(Reply.methodNotFound());
            return;
        }
        switch (request.method()) {
            case METHOD_INITIALIZE -> outlet.finish(introductions.initialize(visit));
            case METHOD_SERVER_DISCOVER -> outlet.finish(introductions.discover(visit.toolbox()));
            case METHOD_PING -> outlet.finish(Reply.empty());
            case METHOD_TOOLS_LIST ->
                outlet.finish(lists.page(
                        visit.toolbox(), request.params().path("cursor").asString("")));
            case METHOD_TOOLS_CALL -> call(visit);
            case METHOD_SUBSCRIPTIONS_LISTEN -> listen(visit);
            default -> {
                if (visit.toolbox() instanceof Toolbox.OfServer one) {
                    relay.run(
                            asker(visit),
                            outlet,
                            peer -> features.answer(one, visit.client(), request.message(), peer));
                } else {
                    outlet.finish(Reply.error(
                            ErrorCodes.METHOD_NOT_FOUND,
                            "This endpoint carries tools only. /mcp/interfaces/{id} has one server's other features."));
                }
            }
        }
    }

    /** A notification, or the answer to a server's question. */
    void take(Visit visit) {
        Incoming message = visit.request();
        if (message.method().equals(METHOD_NOTIFICATION_CANCELLED) && !message.stateless()) {
            relay.cancel(visit.client(), message.params().path("requestId"));
        } else if (message.method().isEmpty()) {
            relay.answer(visit.client(), message.message());
        }
    }

    /** The stream that a client with a session opens by GET. */
    void stream(Visit visit) throws InterruptedException {
        Supplier<Interests> interests = () -> Interests.ofSession(
                visit.toolbox() instanceof Toolbox.OfServer ? subscriptions.of(visit.client()) : Set.of());
        feeds.follow(
                visit.toolbox(),
                new Listener(visit.authorisedAgain(), interests, visit.outlet(), visit.outlet()::open));
    }

    void end(Visit visit) {
        subscriptions.end(visit.client());
    }

    private void call(Visit visit) throws InterruptedException {
        Incoming request = visit.request();
        CallId id = CallId.next();
        Function<String, @Nullable String> headers = request.stateless() ? request.headers() : null;
        if (!request.params().has("requestState")) {
            visit.outlet().header("Sepia-Call-Id", id.value());
        }
        relay.run(
                asker(visit),
                visit.outlet(),
                peer -> calls.call(visit.toolbox(), new CallRequest(id, request.params(), peer, headers)));
    }

    private void listen(Visit visit) throws InterruptedException {
        HttpOutlet outlet = visit.outlet();
        if (!visit.request().acceptsStream()) {
            outlet.finish(Reply.error(ErrorCodes.INVALID_REQUEST, "To listen, accept text/event-stream."));
            return;
        }
        Interests interests = Interests.ofFilter(visit.request().params().path("notifications"), visit.toolbox());
        ObjectNode acknowledgement = Mcp.notification(
                METHOD_NOTIFICATION_SUBSCRIPTIONS_ACKNOWLEDGED,
                Mcp.object().set("notifications", interests.asFilter()));
        feeds.follow(
                visit.toolbox(),
                new Listener(visit.authorisedAgain(), () -> interests, outlet, () -> outlet.send(acknowledgement)));
        ObjectNode result = Mcp.object();
        result.putObject("_meta").set(MetaKeys.SUBSCRIPTION_ID, visit.request().id());
        outlet.finish(new Reply.Result(result));
    }

    private static Asker asker(Visit visit) {
        Incoming request = visit.request();
        return new Asker(
                visit.client(),
                request.stateless(),
                visit.toolbox().abilities(),
                request.id(),
                request.method(),
                request.params());
    }
}
