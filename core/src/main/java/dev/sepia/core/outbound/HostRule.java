package dev.sepia.core.outbound;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import dev.sepia.core.error.ErrorCode;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One entry of an operator's list: a range or a name, on one port or on all. */
record HostRule(@Nullable AddressRange range, String name, int port) {
    private static final int ANY_PORT = -1;
    private static final Pattern NAME = Pattern.compile("(\\*?\\.)?[a-z0-9_.-]*[a-z][a-z0-9_-]*");

    static List<HostRule> parseAll(String setting, List<String> entries) {
        return entries.stream()
                .filter(entry -> !entry.isBlank())
                .map(entry -> parse(setting, entry.strip()))
                .toList();
    }

    private static HostRule parse(String setting, String entry) {
        try {
            if (entry.contains("/")) {
                return new HostRule(AddressRange.parse(entry), "", ANY_PORT);
            }
            HostAndPort parts = HostAndPort.fromString(entry);
            String host = normalise(parts.getHost());
            int port = parts.getPortOrDefault(ANY_PORT);
            return NAME.matcher(host).matches() && !InetAddresses.isInetAddress(host)
                    ? new HostRule(null, host.replace("*", ""), port)
                    : new HostRule(AddressRange.parse(host), "", port);
        } catch (IllegalArgumentException e) {
            throw ErrorCode.INVALID_ARGUMENT
                    .exception(
                            "%s: \"%s\" is not a range (10.0.0.0/8), an address, a host name or *.domain, with an optional :port."
                                    .formatted(setting, entry))
                    .causedBy(e);
        }
    }

    /** Lower case, without an IPv6 address's brackets or a name's final dot. */
    static String normalise(String host) {
        String bare = host.startsWith("[") && host.endsWith("]") ? host.substring(1, host.length() - 1) : host;
        return (bare.endsWith(".") ? bare.substring(0, bare.length() - 1) : bare).toLowerCase(Locale.ROOT);
    }

    boolean coversPort(int candidate) {
        return port == ANY_PORT || port == candidate;
    }

    boolean coversName(String host) {
        return range == null && (name.startsWith(".") ? host.endsWith(name) : host.equals(name));
    }

    boolean covers(String host, InetAddress address, int candidatePort) {
        return coversPort(candidatePort) && (range == null ? coversName(host) : range.contains(address));
    }

    /** The one host that this rule stands for, unless it stands for many. */
    Optional<String> singleHost() {
        if (range == null) {
            return name.startsWith(".") ? Optional.empty() : Optional.of(name);
        }
        return range.prefixLength() == range.base().getAddress().length * Byte.SIZE
                ? Optional.of(InetAddresses.toAddrString(range.base()))
                : Optional.empty();
    }
}
