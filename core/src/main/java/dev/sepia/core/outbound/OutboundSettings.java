package dev.sepia.core.outbound;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The operator's say over outbound requests. An entry of a list is a CIDR range, an address, a host name or
 * {@code *.domain}; all but a range may end in {@code :port}.
 *
 * @param allow what may be reached although it is not public
 * @param deny what may never be reached, whatever {@code allow} says
 * @param proxy the operator's own proxy, as {@code http://[user:password@]host:port}
 * @param noProxy what is dialled directly although there is a proxy
 * @param caFile PEM certificates to trust beside the usual ones
 */
@ConfigurationProperties("sepia.outbound")
public record OutboundSettings(
        @DefaultValue List<String> allow,
        @DefaultValue List<String> deny,
        @Nullable String proxy,
        @DefaultValue List<String> noProxy,
        @Nullable Path caFile) {

    public static OutboundSettings allowing(String... allow) {
        return new OutboundSettings(List.of(allow), List.of(), null, List.of(), null);
    }

    /** Leaves out the proxy, whose URL may hold a password. */
    @Override
    public String toString() {
        return "OutboundSettings[allow=%s, deny=%s, noProxy=%s, caFile=%s]".formatted(allow, deny, noProxy, caFile);
    }
}
