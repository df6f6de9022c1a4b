package dev.sepia.core.outbound;

import com.google.common.net.InetAddresses;
import java.math.BigInteger;
import java.net.InetAddress;

/** A CIDR range. */
record AddressRange(InetAddress base, int prefixLength) {
    AddressRange {
        if (prefixLength < 0 || prefixLength > bits(base)) {
            throw new IllegalArgumentException("The prefix length must be between 0 and " + bits(base));
        }
    }

    /** Reads {@code 10.0.0.0/8}, or a single address. */
    static AddressRange parse(String text) {
        int slash = text.indexOf('/');
        InetAddress base = InetAddresses.forString(slash < 0 ? text : text.substring(0, slash));
        return new AddressRange(base, slash < 0 ? bits(base) : Integer.parseInt(text.substring(slash + 1)));
    }

    boolean contains(InetAddress address) {
        return bits(address) == bits(base) && prefix(address).equals(prefix(base));
    }

    private BigInteger prefix(InetAddress address) {
        return InetAddresses.toBigInteger(address).shiftRight(bits(address) - prefixLength);
    }

    private static int bits(InetAddress address) {
        return address.getAddress().length * Byte.SIZE;
    }
}
