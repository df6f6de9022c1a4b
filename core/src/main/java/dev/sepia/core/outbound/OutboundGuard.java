package dev.sepia.core.outbound;

import com.google.common.net.InetAddresses;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.InstallationMode;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a destination that a user or a module named may be dialled. It looks the name up once and hands back
 * the addresses that passed, so a name that answers differently the next time gains nothing.
 */
public final class OutboundGuard {
    private static final List<String> LOOPBACK = List.of("127.0.0.0/8", "::1");

    private final InstallationMode mode;
    private final NameResolver resolver;
    private final List<HostRule> allowed;
    private final List<HostRule> denied;
    private final List<HostRule> unproxied;
    private final @Nullable OperatorProxy proxy;

    /** {@code ownServices} are the {@code host:port} of Sepia's PostgreSQL and Temporal. */
    public OutboundGuard(
            OutboundSettings settings, InstallationMode mode, List<String> ownServices, NameResolver resolver) {
        this.mode = mode;
        this.resolver = resolver;
        boolean loopbackByDefault =
                mode == InstallationMode.DEVELOPMENT && settings.allow().isEmpty();
        this.allowed = HostRule.parseAll("sepia.outbound.allow", loopbackByDefault ? LOOPBACK : settings.allow());
        this.denied = Stream.concat(
                        HostRule.parseAll("sepia.outbound.deny", settings.deny()).stream(),
                        HostRule.parseAll("The address of PostgreSQL or Temporal", ownServices).stream())
                .toList();
        this.unproxied = HostRule.parseAll("sepia.outbound.no-proxy", settings.noProxy());
        String proxyUrl = settings.proxy();
        this.proxy = proxyUrl == null || proxyUrl.isBlank() ? null : OperatorProxy.parse(proxyUrl);
    }

    public Optional<OperatorProxy> proxy() {
        return Optional.ofNullable(proxy);
    }

    /** Refuses all but HTTPS, and plain HTTP to loopback in development. It looks at the URL alone. */
    public void requireEndpoint(URI endpoint) {
        String host = endpoint.getHost();
        if (host == null) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "invalid_endpoint", "The URL has no valid host name. Write it as https://host/path.");
        }
        requireScheme(String.valueOf(endpoint.getScheme()), host);
    }

    void requireScheme(String scheme, String host) {
        boolean localDevelopment = mode == InstallationMode.DEVELOPMENT && isLoopback(host);
        if (!scheme.equalsIgnoreCase("https") && !(scheme.equalsIgnoreCase("http") && localDevelopment)) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "insecure_endpoint",
                    "The URL of %s must start with https://. Only `sepia dev` accepts http://, and only for loopback."
                            .formatted(host));
        }
    }

    /**
     * How to reach the host, or an exception: {@code outbound_refused} (forbidden) or {@code unknown_host}
     * (unavailable).
     */
    public Route route(String requestedHost, int port) {
        String host = HostRule.normalise(requestedHost);
        if (host.isEmpty() || port < 1 || port > 65_535) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "invalid_endpoint", "A destination needs a host, and a port between 1 and 65535.");
        }
        if (denied.stream().anyMatch(rule -> rule.coversPort(port) && rule.coversName(host))) {
            throw closed(host, port);
        }
        List<InetAddress> addresses = lookUp(host);
        List<InetSocketAddress> passed = new ArrayList<>();
        List<SepiaException> refusals = new ArrayList<>();
        for (InetAddress address : addresses) {
            refusal(host, SpecialAddresses.unwrap(address), port)
                    .ifPresentOrElse(refusals::add, () -> passed.add(new InetSocketAddress(address, port)));
        }
        boolean direct = proxy == null || bypassesProxy(host, addresses, port);
        // A proxy picks among the name's addresses by itself, so all of them must pass.
        if (!refusals.isEmpty() && (passed.isEmpty() || !direct)) {
            throw refusals.getFirst();
        }
        if (proxy != null && !direct) {
            return new Route.Proxied(proxy);
        }
        if (passed.isEmpty()) {
            throw ErrorCode.UNAVAILABLE.exception(
                    "unknown_host", "The host name %s was not found. Check its spelling.".formatted(host));
        }
        return new Route.Direct(List.copyOf(passed));
    }

    private Optional<SepiaException> refusal(String host, InetAddress address, int port) {
        if (denied.stream().anyMatch(rule -> denies(rule, host, address, port))) {
            return Optional.of(closed(host, port));
        }
        if (allowed.stream().anyMatch(rule -> rule.covers(host, address, port))) {
            return Optional.empty();
        }
        return SpecialAddresses.describe(address)
                .map(kind -> refused(
                        host, port, "it is %s. An operator can add it to sepia.outbound.allow".formatted(kind)));
    }

    /** A denied host stays denied under its other names, and one on this machine on each of the machine's addresses. */
    private boolean denies(HostRule rule, String host, InetAddress address, int port) {
        if (!rule.coversPort(port)) {
            return false;
        }
        return rule.covers(host, address, port)
                || rule.singleHost().map(this::lookUp).orElse(List.of()).stream()
                        .map(SpecialAddresses::unwrap)
                        .anyMatch(other -> other.equals(address)
                                || (SpecialAddresses.isThisMachine(other) && SpecialAddresses.isThisMachine(address)));
    }

    private boolean bypassesProxy(String host, List<InetAddress> addresses, int port) {
        return addresses.stream().anyMatch(InetAddress::isLoopbackAddress)
                || unproxied.stream()
                        .anyMatch(rule -> (rule.coversPort(port) && rule.coversName(host))
                                || addresses.stream().anyMatch(address -> rule.covers(host, address, port)));
    }

    private List<InetAddress> lookUp(String host) {
        if (InetAddresses.isInetAddress(host)) {
            return List.of(InetAddresses.forString(withoutZone(host)));
        }
        // Programs disagree on what 0x7f.1 and 0177.1 mean, so the operator's proxy might dial what was not checked.
        if (host.substring(host.lastIndexOf('.') + 1).matches("[0-9]*|0x[0-9a-f]*")) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "invalid_endpoint",
                    "%s is not a host name. Write an IPv4 address as four decimal numbers.".formatted(host));
        }
        try {
            return resolver.resolve(host);
        } catch (UnknownHostException _) {
            return List.of();
        }
    }

    private static String withoutZone(String address) {
        return address.contains("%") ? address.substring(0, address.indexOf('%')) : address;
    }

    /** By the name or the address alone, with no look-up. */
    public static boolean isLoopback(String typed) {
        String host = HostRule.normalise(typed);
        return host.equals("localhost")
                || (InetAddresses.isInetAddress(host)
                        && InetAddresses.forString(withoutZone(host)).isLoopbackAddress());
    }

    private static SepiaException closed(String host, int port) {
        return refused(host, port, "it is one of Sepia's own services, or is listed in sepia.outbound.deny");
    }

    private static SepiaException refused(String host, int port, String why) {
        String destination = (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
        return ErrorCode.FORBIDDEN.exception(
                "outbound_refused", "Sepia does not connect to %s: %s.".formatted(destination, why));
    }
}
