package dev.sepia.gateway.upstream;

import dev.sepia.core.outbound.OutboundHttp;
import dev.sepia.gateway.protocol.Ability;
import java.net.URI;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Makes clients that reach their servers through the outbound guard. */
@Component
public final class ServerClients implements AutoCloseable {
    private final OutboundHttp http;
    private final ReplyMemory memory = new ReplyMemory(Duration.ofSeconds(30));
    private final Watch.Budget streams = new Watch.Budget();
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().name("gateway-deadlines").daemon().factory());

    public ServerClients(OutboundHttp http) {
        this.http = http;
        timer.setRemoveOnCancelPolicy(true);
        // Adding a deadline wakes the timer's thread, unless something else is due before it.
        var _ = timer.scheduleWithFixedDelay(() -> {}, 1, 1, TimeUnit.SECONDS);
    }

    /**
     * The client connects on its first request.
     *
     * @param statelessFirst which revision to offer first; the other is tried if the server turns it down
     * @param changes hears when a list or a resource has changed
     */
    public ServerClient create(
            URI endpoint, boolean statelessFirst, Set<Ability> abilities, Consumer<JsonNode> changes) {
        var wire = new Wire(
                endpoint, abilities, (request, allowance) -> new Exchange(http, timer, memory, request, allowance));
        return new ServerClient(wire, statelessFirst, streams, changes);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
