package dev.sepia.gateway.tool;

import dev.sepia.gateway.upstream.Allowance;
import dev.sepia.gateway.upstream.Peer;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How long a server may take, how much it may send, and how often it may be called.
 *
 * @param callsPerMinute for each Principal in a Workspace, whose call policy may lower it
 */
@ConfigurationProperties("sepia.gateway")
public record ToolLimits(
        @DefaultValue("5s") Duration listTimeout,
        @DefaultValue("5m") Duration callTimeout,
        @DefaultValue("300000") int callsPerMinute) {
    public static final int MEBIBYTES_PER_SERVER = 4;
    public static final int PAGES_PER_SERVER = 256;
    public static final int TOOLS_PER_SERVER = 2048;

    private static final int MEBIBYTES_PER_LISTING = 32;
    private static final int MEBIBYTES_PER_CALL = 16;
    /** Servers that are asked together compete for the gateway's own processors. */
    private static final Duration PER_FURTHER_SERVER = Duration.ofMillis(150);

    public Allowance forListing(int servers) {
        return new Allowance(listTimeout.plus(PER_FURTHER_SERVER.multipliedBy(servers - 1L)), MEBIBYTES_PER_LISTING);
    }

    public Allowance forCall(Peer peer) {
        return new Allowance(callTimeout, MEBIBYTES_PER_CALL, peer);
    }
}
