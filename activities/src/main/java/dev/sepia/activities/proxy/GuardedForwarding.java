package dev.sepia.activities.proxy;

import com.google.common.net.InetAddresses;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.Route;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.HttpProxy;
import org.eclipse.jetty.client.Origin;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.proxy.ProxyHandler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Forwards plain HTTP requests. */
final class GuardedForwarding extends ProxyHandler {
    private static final String ROUTE = Route.class.getName();

    private final OutboundGuard guard;

    GuardedForwarding(OutboundGuard guard) {
        this.guard = guard;
        setViaHost("sepia");
        setUseServerThreadPool(true);
    }

    @Override
    protected void configureHttpClient(HttpClient client) {
        super.configureHttpClient(client);
        client.setConnectTimeout(OutboundProxy.CONNECT_TIMEOUT.toMillis());
        client.setIdleTimeout(OutboundProxy.IDLE_TIMEOUT.toMillis());
        client.setDestinationIdleTimeout(Duration.ofMinutes(1).toMillis());
        guard.proxy()
                .ifPresent(proxy -> client.getProxyConfiguration().addProxy(new HttpProxy(proxy.host(), proxy.port()) {
                    @Override
                    public boolean matches(Origin origin) {
                        return origin.getTag() instanceof Route.Proxied;
                    }
                }));
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        try {
            HttpURI uri = request.getHttpURI();
            if (!"http".equals(uri.getScheme())) {
                throw ErrorCode.INVALID_ARGUMENT.exception("Use CONNECT for anything but plain HTTP.");
            }
            request.setAttribute(ROUTE, guard.route(uri.getHost(), uri.getPort() < 0 ? 80 : uri.getPort()));
        } catch (SepiaException e) {
            Refusals.send(request, response, callback, e);
            return true;
        }
        return super.handle(request, response, callback);
    }

    /** Puts the checked address in place of the name, which stays in the Host header. */
    @Override
    protected HttpURI rewriteHttpURI(Request request) {
        if (request.getAttribute(ROUTE) instanceof Route.Direct(List<InetSocketAddress> addresses)) {
            return HttpURI.build(request.getHttpURI())
                    .host(InetAddresses.toUriString(addresses.getFirst().getAddress()));
        }
        return request.getHttpURI();
    }

    /** Adds no Forwarded header: the destination has no use for the worker's paths. */
    @Override
    protected void addProxyHeaders(Request request, org.eclipse.jetty.client.Request forwarded) {
        addViaHeader(request, forwarded);
        if (request.getAttribute(ROUTE) instanceof Route.Proxied route) {
            forwarded.tag(route);
            route.proxy()
                    .authorization()
                    .ifPresent(
                            value -> forwarded.headers(headers -> headers.put(HttpHeader.PROXY_AUTHORIZATION, value)));
        }
    }
}
