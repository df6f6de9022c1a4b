package dev.sepia.gateway.upstream;

import dev.sepia.core.outbound.OutboundHttp;
import java.net.URI;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.springframework.stereotype.Component;

/** Makes clients that reach their servers through the outbound guard. */
@Component
public final class ServerClients implements AutoCloseable {
    private final OutboundHttp http;
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().name("gateway-deadlines").daemon().factory());

    ServerClients(OutboundHttp http) {
        this.http = http;
        timer.setRemoveOnCancelPolicy(true);
    }

    /** Connects on its first request. */
    public ServerClient create(URI endpoint) {
        return new ServerClient(endpoint, (request, allowance) -> new Exchange(http, timer, request, allowance));
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
