package dev.sepia.gateway.relay;

import com.google.common.base.Stopwatch;
import dev.sepia.core.storage.Notifications;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import java.time.Duration;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** The outlet of a request whose client has come back with an answer, perhaps to another replica. */
final class Forwarding implements Outlet {
    private static final Duration BEAT = Duration.ofSeconds(5);
    private static final Duration GONE_AFTER = Duration.ofSeconds(20);

    private final Mailboxes mailboxes;
    private final Address series;
    private final Stopwatch silence = Stopwatch.createStarted();

    Forwarding(Mailboxes mailboxes, Address series) {
        this.mailboxes = mailboxes;
        this.series = series;
    }

    @Override
    public void send(ObjectNode message) {
        mailboxes.append(series, message);
        silence.reset().start();
    }

    @Override
    public void beat() {
        if (silence.elapsed().compareTo(BEAT) > 0) {
            send(Mcp.object());
        }
    }

    @Override
    public void finish(Reply reply) {
        send(Mcp.response(NullNode.getInstance(), reply));
    }

    @Override
    public void abandon() {
        mailboxes.discard(series);
    }

    @Override
    public boolean isClosed() {
        return false;
    }

    /** The other end, on the replica that has the client. Returns when the request ends or the client leaves. */
    void copyTo(Outlet client, Notifications notifications) throws InterruptedException {
        try (Notifications.Subscription subscription = notifications.subscribe(series)) {
            for (int position = 0; !client.isClosed(); ) {
                Optional<JsonNode> entry = mailboxes.read(series, position);
                Optional<Reply> reply = entry.flatMap(Reply::in);
                if (reply.isPresent()) {
                    mailboxes.discard(series);
                    client.finish(reply.get());
                    return;
                } else if (entry.isPresent()) {
                    position++;
                    silence.reset().start();
                    entry.filter(message -> message.has("method"))
                            .map(Mcp::shallowCopy)
                            .ifPresent(client::send);
                } else if (silence.elapsed().compareTo(GONE_AFTER) > 0) {
                    client.finish(Relay.lost());
                    return;
                } else if (!subscription.await(Duration.ofMillis(500))) {
                    client.beat();
                }
            }
        }
    }
}
