package dev.sepia.core.outbound;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.HttpRoute;
import org.apache.hc.client5.http.SchemePortResolver;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.DefaultSchemePortResolver;
import org.apache.hc.client5.http.impl.auth.CredentialsProviderBuilder;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.DefaultHttpClientConnectionOperator;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.io.HttpClientConnectionOperator;
import org.apache.hc.client5.http.routing.RoutingSupport;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.config.RegistryBuilder;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/**
 * The HTTP client for URLs that users and modules supply. It dials only what the guard hands back, follows no redirect,
 * keeps no cookie and never repeats a request. A refusal is thrown as the guard's own exception.
 */
public final class OutboundHttp implements AutoCloseable {
    private static final Timeout CONNECT_TIMEOUT = Timeout.ofSeconds(10);
    private static final Timeout READ_TIMEOUT = Timeout.ofSeconds(30);

    private final OutboundGuard guard;
    private final CloseableHttpClient client;

    public OutboundHttp(OutboundGuard guard, OutboundTrust trust) {
        this.guard = guard;
        var connections = new ChannelPoolBuilder()
                .setDnsResolver(new GuardedResolver())
                .setTlsSocketStrategy(new DefaultClientTlsStrategy(trust.sslContext()))
                .setConnectionFactory(_ -> new ChannelConnection())
                .setDefaultConnectionConfig(ConnectionConfig.custom()
                        .setConnectTimeout(CONNECT_TIMEOUT)
                        .setSocketTimeout(READ_TIMEOUT)
                        .setValidateAfterInactivity(TimeValue.ZERO_MILLISECONDS)
                        .build())
                .setMaxConnPerRoute(128)
                .setMaxConnTotal(2048)
                .build();
        this.client = HttpClients.custom()
                .setConnectionManager(connections)
                .setRoutePlanner((target, _) -> plan(target))
                .setDefaultCredentialsProvider(proxyCredentials(guard).build())
                .setDefaultRequestConfig(requestConfig(READ_TIMEOUT.toDuration()))
                .setUserAgent("Sepia")
                .evictIdleConnections(TimeValue.ofSeconds(60))
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .disableCookieManagement()
                .disableContentCompression()
                .disableConnectionState()
                .build();
    }

    public CloseableHttpClient client() {
        return client;
    }

    /**
     * Sends a request on a connection that is dropped afterwards, since closing a reply would read the rest of it, however
     * long. The time limit covers the reading too: the client's own is for silence, which a dripping server never reaches.
     */
    public <T> T once(HttpUriRequestBase request, Duration timeLimit, ReplyReader<T> reader) throws IOException {
        CompletableFuture.delayedExecutor(timeLimit.toMillis(), TimeUnit.MILLISECONDS, Thread::startVirtualThread)
                .execute(request::cancel);
        try {
            return reader.read(client.executeOpen(null, request, null));
        } finally {
            request.cancel();
        }
    }

    @FunctionalInterface
    public interface ReplyReader<T> {
        T read(ClassicHttpResponse reply) throws IOException;
    }

    /** For a request whose server may stay silent for another length of time than the usual 30 seconds. */
    public static RequestConfig requestConfig(Duration readTimeout) {
        return RequestConfig.custom()
                .setConnectionRequestTimeout(CONNECT_TIMEOUT)
                .setResponseTimeout(Timeout.of(readTimeout))
                .setProtocolUpgradeEnabled(false)
                .build();
    }

    private HttpRoute plan(HttpHost requested) {
        HttpHost target = RoutingSupport.normalize(
                new HttpHost(requested.getSchemeName(), requested.getHostName(), requested.getPort()),
                DefaultSchemePortResolver.INSTANCE);
        guard.requireScheme(target.getSchemeName(), target.getHostName());
        boolean secure = target.getSchemeName().equals("https");
        if (guard.proxy().isPresent()
                && guard.route(target.getHostName(), target.getPort()) instanceof Route.Proxied(OperatorProxy proxy)) {
            return new HttpRoute(target, null, new HttpHost(proxy.host(), proxy.port()), secure);
        }
        return new HttpRoute(target, null, secure);
    }

    private static CredentialsProviderBuilder proxyCredentials(OutboundGuard guard) {
        CredentialsProviderBuilder builder = CredentialsProviderBuilder.create();
        guard.proxy().ifPresent(proxy -> {
            if (proxy.credentials() != null) {
                List<String> pair = Splitter.on(':').limit(2).splitToList(proxy.credentials());
                char[] password = (pair.size() == 2 ? pair.getLast() : "").toCharArray();
                builder.add(new AuthScope(new HttpHost(proxy.host(), proxy.port())), pair.getFirst(), password);
            }
        });
        return builder;
    }

    @Override
    public void close() throws IOException {
        client.close();
    }

    private static final class ChannelPoolBuilder extends PoolingHttpClientConnectionManagerBuilder {
        @Override
        protected HttpClientConnectionOperator createConnectionOperator(
                SchemePortResolver ports, DnsResolver resolver, TlsSocketStrategy tls) {
            return new DefaultHttpClientConnectionOperator(
                    _ -> ChannelConnection.newSocket(),
                    ports,
                    resolver,
                    RegistryBuilder.<TlsSocketStrategy>create()
                            .register("https", tls)
                            .build());
        }
    }

    private final class GuardedResolver extends SystemDefaultDnsResolver {
        @Override
        public List<InetSocketAddress> resolve(String host, int port) throws UnknownHostException {
            // As a request's own target, the proxy's address has already been through the guard in plan().
            if (guard.proxy()
                    .filter(proxy -> proxy.host().equals(host) && proxy.port() == port)
                    .isPresent()) {
                return super.resolve(host, port);
            }
            return switch (guard.route(host, port)) {
                case Route.Direct direct -> direct.addresses();
                case Route.Proxied _ -> throw new UnknownHostException(host + " changed its address");
            };
        }
    }
}
