package dev.sepia.core.outbound;

import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The addresses that are not somebody else's on the public internet, after IANA's special-purpose registries. */
final class SpecialAddresses {
    private static final List<Kind> KINDS = List.of(
            Kind.of("a loopback address", "127.0.0.0/8", "::1"),
            Kind.of("an unspecified address", "0.0.0.0/8", "::"),
            Kind.of("a private address", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7", "fec0::/10"),
            Kind.of("a link-local address", "169.254.0.0/16", "fe80::/10"),
            Kind.of("a carrier-grade NAT address", "100.64.0.0/10"),
            Kind.of("a multicast address", "224.0.0.0/4", "ff00::/8"),
            // Azure serves its machines' configuration from an address that looks public.
            Kind.of("a cloud platform's own address", "168.63.129.16"),
            Kind.of("a reserved address", "192.0.0.0/24", "192.88.99.0/24", "198.18.0.0/15", "240.0.0.0/4"),
            Kind.of("a reserved address", "::/3", "2001::/23", "4000::/2", "8000::/1"));

    private static final AddressRange NAT64 = AddressRange.parse("64:ff9b::/96");
    private static final AddressRange SIX_TO_FOUR = AddressRange.parse("2002::/16");

    private SpecialAddresses() {}

    /** What the address is, in words, unless it is public. */
    static Optional<String> describe(InetAddress address) {
        return KINDS.stream()
                .filter(kind -> kind.ranges().stream().anyMatch(range -> range.contains(address)))
                .map(Kind::description)
                .findFirst()
                .or(() -> isThisMachine(address) ? Optional.of("an address of this machine") : Optional.empty());
    }

    static boolean isThisMachine(InetAddress address) {
        try {
            return address.isLoopbackAddress()
                    || address.isAnyLocalAddress()
                    || NetworkInterface.getByInetAddress(address) != null;
        } catch (SocketException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Where packets end up: the IPv4 address inside an IPv4-mapped, NAT64 or 6to4 address, or else the address itself. */
    static InetAddress unwrap(InetAddress address) {
        if (!(address instanceof Inet6Address)) {
            return address;
        }
        byte[] bytes = address.getAddress();
        if (NAT64.contains(address)) {
            bytes = Arrays.copyOfRange(bytes, 12, 16);
        } else if (SIX_TO_FOUR.contains(address)) {
            bytes = Arrays.copyOfRange(bytes, 2, 6);
        }
        try {
            // This turns the IPv4-mapped form into IPv4.
            return InetAddress.getByAddress(bytes);
        } catch (UnknownHostException e) {
            throw new AssertionError(e);
        }
    }

    private record Kind(String description, List<AddressRange> ranges) {
        static Kind of(String description, String... ranges) {
            return new Kind(
                    description, Stream.of(ranges).map(AddressRange::parse).toList());
        }
    }
}
