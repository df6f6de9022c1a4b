package dev.sepia.gateway.tool;

import dev.sepia.gateway.upstream.Allowance;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** How long a server may take, and how much it may send. */
@ConfigurationProperties("sepia.gateway")
public record ToolLimits(
        @DefaultValue("5s") Duration listTimeout,
        @DefaultValue("5m") Duration callTimeout) {
    static final int MEBIBYTES_PER_LISTING = 24;
    static final int MEBIBYTES_PER_SERVER = 4;
    static final int MEBIBYTES_PER_CALL = 16;
    static final int PAGES_PER_SERVER = 256;

    Allowance forListing() {
        return new Allowance(listTimeout, MEBIBYTES_PER_LISTING);
    }

    Allowance forCall() {
        return new Allowance(callTimeout, MEBIBYTES_PER_CALL);
    }
}
