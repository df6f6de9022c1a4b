package dev.sepia.gateway.relay;

import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_TOOLS_LIST_CHANGED;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.ServerCapacity;
import dev.sepia.core.storage.Notifications;
import dev.sepia.gateway.catalog.Catalog;
import dev.sepia.gateway.catalog.Listing;
import dev.sepia.gateway.catalog.ServerSession;
import dev.sepia.gateway.catalog.Sessions;
import dev.sepia.gateway.catalog.ToolLists;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.review.ToolReviews;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.tool.ToolLimits;
import dev.sepia.gateway.tool.Toolbox;
import dev.sepia.gateway.tool.ToolsTopic;
import dev.sepia.gateway.upstream.ServerFailure;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Tells a listening client when its tools change, and passes on a server's news of prompts and resources. */
@Service
public class ChangeFeeds {
    private static final Logger LOG = LoggerFactory.getLogger(ChangeFeeds.class);
    private static final Duration QUIET_TIME = Duration.ofSeconds(15);
    /** Gathers a burst of changes, such as those of one apply, into one notification. */
    private static final Duration PAUSE = Duration.ofMillis(250);

    private static final int MAX_UNSENT = 256;
    private static final int MAX_NOTIFICATION_LENGTH = 4096;
    private static final int MAX_FEEDS_PER_PRINCIPAL = 256;

    private final ToolLists lists;
    private final Sessions sessions;
    private final ToolReviews reviews;
    private final Notifications notifications;
    private final ToolLimits limits;
    private final Semaphore places;
    private final Multiset<PrincipalId> open = ConcurrentHashMultiset.create();

    ChangeFeeds(
            ToolLists lists,
            Sessions sessions,
            ToolReviews reviews,
            Notifications notifications,
            ToolLimits limits,
            ServerCapacity capacity) {
        this.lists = lists;
        this.sessions = sessions;
        this.reviews = reviews;
        this.notifications = notifications;
        this.limits = limits;
        this.places = new Semaphore(capacity.maxListeners());
    }

    /**
     * One client that listens.
     *
     * @param authorised checks the client's credential and access again, and throws once they have ended
     * @param ready runs once no later change can be missed
     */
    public record Listener(
            Supplier<Toolbox> authorised, Supplier<Interests> interests, Outlet outlet, Runnable ready) {}

    /** Returns when the client has left, or has lost its access. */
    public void follow(Toolbox toolbox, Listener listener) throws InterruptedException {
        PrincipalId principal = toolbox.caller().principalId();
        if (!places.tryAcquire()) {
            throw ErrorCode.UNAVAILABLE.exception(
                    "overloaded",
                    "This server has as many streams as it can hold. Calls still work. Listen again later.");
        }
        int others = open.add(principal, 1);
        try (var subscription = notifications.subscribe(new ToolsTopic(toolbox.workspace()));
                var feed = new Feed(subscription)) {
            if (others >= MAX_FEEDS_PER_PRINCIPAL) {
                throw ErrorCode.UNAVAILABLE.exception(
                        "You have %d streams open already. Close some of your MCP clients."
                                .formatted(MAX_FEEDS_PER_PRINCIPAL));
            }
            var _ = feed.news(toolbox, listener.interests().get());
            listener.ready().run();
            while (!listener.outlet().isClosed()) {
                subscription.await(QUIET_TIME);
                Thread.sleep(PAUSE);
                try {
                    feed.news(listener.authorised().get(), listener.interests().get())
                            .forEach(listener.outlet()::send);
                } catch (SepiaException _) {
                    return;
                }
                listener.outlet().beat();
            }
        } finally {
            open.remove(principal);
            places.release();
        }
    }

    private final class Feed implements AutoCloseable {
        private final Set<JsonNode> unsent = ConcurrentHashMap.newKeySet();
        private final Consumer<JsonNode> ear;
        private final Map<String, Set<String>> tools = new HashMap<>();
        private Set<ServerSession> heard = Set.of();
        private @Nullable String reviewVersion;

        Feed(Notifications.Subscription subscription) {
            ear = notification -> {
                // The server's own word does not count for tools: what it has changed is hidden until reviewed.
                if (!Mcp.methodOf(notification).equals(METHOD_NOTIFICATION_TOOLS_LIST_CHANGED)
                        && unsent.size() < MAX_UNSENT
                        && notification.toString().length() <= MAX_NOTIFICATION_LENGTH) {
                    unsent.add(notification);
                }
                subscription.wake();
            };
        }

        /** What has changed since the last time. */
        List<ObjectNode> news(Toolbox toolbox, Interests interests) {
            List<JsonNode> news = new ArrayList<>(unsent);
            news.forEach(unsent::remove);
            if (toolbox instanceof Toolbox.OfServer one) {
                watch(one, interests);
            } else {
                news.clear();
            }
            if (toolsHaveChanged(toolbox)) {
                news.add(Mcp.notification(METHOD_NOTIFICATION_TOOLS_LIST_CHANGED));
            }
            return news.stream().filter(interests::cover).map(Mcp::shallowCopy).toList();
        }

        private boolean toolsHaveChanged(Toolbox toolbox) {
            String version = reviews.version(toolbox.workspace());
            List<ToolLists.Entry> entries = lists.all(toolbox, Instant.now().minus(Catalog.FRESH_FOR));
            hear(entries.stream()
                    .map(entry -> sessions.with(entry.server(), toolbox.abilities()))
                    .collect(Collectors.toSet()));
            Map<String, Set<String>> before = Map.copyOf(tools);
            tools.clear();
            for (ToolLists.Entry entry : entries) {
                if (entry instanceof ToolLists.Listed(ToolServer server, Listing listing)) {
                    tools.put(server.id(), listing.fingerprints());
                }
            }
            boolean changed = !tools.equals(before) || !version.equals(reviewVersion);
            reviewVersion = version;
            return changed;
        }

        private void watch(Toolbox.OfServer toolbox, Interests interests) {
            try {
                sessions.with(toolbox.server(), toolbox.abilities())
                        .client()
                        .watch(interests.resources(), toolbox.server().credentials(), limits.forListing(1));
            } catch (ServerFailure failure) {
                LOG.debug("Its resources are not followed: {}", toolbox.server().sentence(failure.reason()));
            }
        }

        private void hear(Set<ServerSession> current) {
            current.forEach(session -> session.addListener(ear));
            Sets.difference(heard, current).forEach(session -> session.removeListener(ear));
            heard = current;
        }

        @Override
        public void close() {
            hear(Set.of());
        }
    }
}
