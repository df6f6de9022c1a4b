package dev.sepia.core.ownership;

import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import dev.sepia.core.storage.StoredAsText;
import java.util.Optional;
import okhttp3.HttpUrl;

/** The audience of an Interface's tokens. Clients compare it as text with what their own WHATWG parser gives. */
public record ResourceUri(String value) implements StoredAsText {
    private static final int MAXIMUM_LENGTH = 2048;

    /** The WHATWG form of a URL, without its query and fragment. */
    public static Optional<ResourceUri> parse(String url) {
        return Optional.ofNullable(HttpUrl.parse(url))
                .map(parsed -> parsed.newBuilder().query(null).fragment(null).toString())
                .filter(normal -> normal.length() <= MAXIMUM_LENGTH)
                .map(ResourceUri::new);
    }

    /** Scheme, host and port, with no trailing slash. */
    public String origin() {
        return value.substring(0, value.indexOf('/', "https://".length()));
    }

    public String host() {
        return CharMatcher.is('.').trimTrailingFrom(HttpUrl.get(value).host());
    }

    public String challengeUrl() {
        return origin() + "/.well-known/sepia-ownership";
    }

    /** Where a TXT record proves it. An address has no such name, and neither has a host outside any domain. */
    public Optional<String> recordName() {
        return Optional.of(host())
                .filter(host -> host.contains(".") && !InetAddresses.isInetAddress(host))
                .map(host -> "_sepia-ownership." + host);
    }

    @Override
    public String toString() {
        return value;
    }
}
