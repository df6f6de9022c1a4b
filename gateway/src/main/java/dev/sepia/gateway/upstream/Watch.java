package dev.sepia.gateway.upstream;

import static io.modelcontextprotocol.modern.McpSchema.METHOD_SUBSCRIPTIONS_LISTEN;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_TOOLS_LIST_CHANGED;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_RESOURCES_SUBSCRIBE;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.sepia.gateway.protocol.Mcp;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The stream on which a server announces changes. It is opened, and opened again, only by the use of its session, so it
 * never presents the credentials of someone who has lost access.
 */
final class Watch {
    private static final Logger LOG = LoggerFactory.getLogger(Watch.class);
    private static final Duration LIFETIME = Duration.ofHours(1);
    private static final Duration PAUSE = Duration.ofSeconds(5);
    private static final int MEBIBYTES = 16;
    private static final int MAX_RESOURCES = 1024;

    private final Wire wire;
    private final Inbox inbox;
    private final Budget budget;
    private final Consumer<JsonNode> changes;
    private final Set<String> resources = ConcurrentHashMap.newKeySet();
    private @Nullable Line line;

    Watch(Wire wire, Inbox inbox, Budget budget, Consumer<JsonNode> changes) {
        this.wire = wire;
        this.inbox = inbox;
        this.budget = budget;
        this.changes = changes;
    }

    /** A server with sessions may put its questions on this stream, so a client that can be asked waits for it. */
    void keepOpen(Handshake handshake, Credentials credentials) {
        boolean mayAsk = !handshake.isStateless() && !wire.abilities().isEmpty();
        if (mayAsk || handshake.announcesChanges()) {
            Line open = line(handshake, credentials, false);
            if (mayAsk) {
                open.opened.join();
            }
        }
    }

    void follow(Set<String> wanted, Handshake handshake, Credentials credentials, Allowance allowance)
            throws ServerFailure {
        List<String> added = wanted.stream()
                .filter(uri -> !resources.contains(uri))
                .limit(Math.max(0, MAX_RESOURCES - resources.size()))
                .toList();
        if (!added.isEmpty()) {
            subscribe(added, handshake, credentials, allowance);
            resources.addAll(added);
            line(handshake, credentials, handshake.isStateless()).opened.join();
        }
    }

    synchronized void close() {
        if (line != null) {
            line.stop.complete(null);
        }
    }

    private synchronized Line line(Handshake handshake, Credentials credentials, boolean replace) {
        Line old = line;
        if (old != null
                && !replace
                && old.handshake.equals(handshake)
                && Instant.now().isBefore(old.reopenAt)) {
            return old;
        }
        Line next = new Line(handshake, credentials);
        if (old != null) {
            var _ = next.opened.thenRun(() -> old.stop.complete(null));
        }
        line = next;
        Thread.startVirtualThread(next::run);
        return next;
    }

    /** A stateless server is told the resources when the stream is opened. */
    private void subscribe(Collection<String> uris, Handshake handshake, Credentials credentials, Allowance allowance)
            throws ServerFailure {
        for (String uri : handshake.isStateless() ? List.<String>of() : uris) {
            var request = new Request(METHOD_RESOURCES_SUBSCRIBE, Mcp.object().put("uri", uri), credentials, allowance);
            long id = wire.nextId();
            try (Exchange exchange = wire.request(id, request, handshake)) {
                var _ = inbox.replyTo(id, request, exchange, handshake);
            }
        }
    }

    private final class Line {
        final Handshake handshake;
        final Credentials credentials;
        final CompletableFuture<Void> stop = new CompletableFuture<>();
        /** Some servers send no headers until they have something to say. */
        final CompletableFuture<Boolean> opened =
                new CompletableFuture<Boolean>().completeOnTimeout(false, 1, TimeUnit.SECONDS);

        volatile Instant reopenAt = Instant.MAX;

        Line(Handshake handshake, Credentials credentials) {
            this.handshake = handshake;
            this.credentials = credentials;
        }

        void run() {
            Duration pause = PAUSE;
            try {
                if (budget.take(wire.authority()) && !listen()) {
                    pause = LIFETIME;
                }
            } catch (ServerFailure failure) {
                LOG.debug("No longer told of changes: the server {}", failure.reason());
            } finally {
                budget.give(wire.authority());
                reopenAt = Instant.now().plus(pause);
                opened.complete(false);
            }
        }

        /** Returns false if the server offers no such stream. */
        private boolean listen() throws ServerFailure {
            var allowance = new Allowance(LIFETIME, MEBIBYTES, stop);
            var cause = new Request(METHOD_SUBSCRIPTIONS_LISTEN, filter(), credentials, allowance);
            try (Exchange exchange = handshake.isStateless()
                    ? wire.request(wire.nextId(), cause, handshake)
                    : wire.get(null, handshake, credentials, allowance)) {
                if (exchange.status() != 200 || !exchange.isStream()) {
                    return exchange.status() != 405;
                }
                try {
                    subscribe(resources, handshake, credentials, allowance);
                    opened.complete(true);
                    for (Optional<JsonNode> next = exchange.next(); next.isPresent(); next = exchange.next()) {
                        if (next.get().has("method")) {
                            inbox.receive(next.get(), cause, handshake);
                        }
                    }
                } finally {
                    // The usual reason for the end is a restart, after which the tools may be others.
                    if (!stop.isDone()) {
                        changes.accept(Mcp.notification(METHOD_NOTIFICATION_TOOLS_LIST_CHANGED));
                    }
                }
                return true;
            }
        }

        private ObjectNode filter() {
            ObjectNode params = Mcp.object();
            ArrayNode uris = params.putObject("notifications")
                    .put("toolsListChanged", true)
                    .put("promptsListChanged", true)
                    .put("resourcesListChanged", true)
                    .putArray("resourceSubscriptions");
            resources.forEach(uris::add);
            return params;
        }
    }

    /** Each stream holds a connection of the pool that calls use too, so streams get half of it. */
    static final class Budget {
        private static final int PER_HOST = 64;
        private static final int IN_ALL = 1024;

        private final Multiset<String> open = ConcurrentHashMultiset.create();

        /** Must be followed by {@link #give}, whatever it returns. */
        boolean take(String authority) {
            return open.add(authority, 1) < PER_HOST && open.size() <= IN_ALL;
        }

        void give(String authority) {
            open.remove(authority);
        }
    }
}
