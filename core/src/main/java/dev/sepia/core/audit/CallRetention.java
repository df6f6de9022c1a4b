package dev.sepia.core.audit;

import dev.sepia.core.sealing.GatewayVault;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Forgets the gateway's calls once they are old, and what was kept for them while they ran. */
@Component
public class CallRetention {
    private final JdbcClient jdbc;
    private final GatewayVault vault;
    private final Duration retention;

    CallRetention(
            JdbcClient jdbc,
            GatewayVault vault,
            @Value("${sepia.gateway.call-retention:90d}") @DurationUnit(ChronoUnit.DAYS) Duration retention) {
        this.jdbc = jdbc;
        this.vault = vault;
        this.retention = retention;
    }

    public void forgetOldCalls() {
        Timestamp before = Timestamp.from(Instant.now().minus(retention));
        boolean more = true;
        while (more) {
            more = jdbc.sql("select forget_calls(?)")
                    .param(before)
                    .query(Boolean.class)
                    .single();
        }
        vault.sweep();
    }
}
