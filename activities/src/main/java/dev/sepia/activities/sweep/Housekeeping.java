package dev.sepia.activities.sweep;

import dev.sepia.core.account.OneTimeLinks;
import dev.sepia.core.account.Throttle;
import dev.sepia.core.audit.CallRetention;
import dev.sepia.core.idempotency.Idempotency;
import dev.sepia.core.inspection.Inspections;
import dev.sepia.core.oauth.Clients;
import dev.sepia.core.oauth.GrantTokens;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Frees the rows that have outlived their use, such as credentials that have stopped working by themselves. */
@Component
class Housekeeping implements Sweep {
    private final Idempotency idempotency;
    private final Inspections inspections;
    private final CallRetention calls;
    private final GrantTokens tokens;
    private final Clients clients;
    private final OneTimeLinks links;
    private final Throttle throttle;

    Housekeeping(
            Idempotency idempotency,
            Inspections inspections,
            CallRetention calls,
            GrantTokens tokens,
            Clients clients,
            OneTimeLinks links,
            Throttle throttle) {
        this.idempotency = idempotency;
        this.inspections = inspections;
        this.calls = calls;
        this.tokens = tokens;
        this.clients = clients;
        this.links = links;
        this.throttle = throttle;
    }

    @Override
    public String kind() {
        return "housekeeping";
    }

    @Override
    public Duration interval() {
        return Duration.ofHours(6);
    }

    @Override
    public boolean run() {
        idempotency.forgetOldKeys();
        inspections.forgetOld();
        tokens.forgetExpired();
        clients.forgetUnused();
        links.forgetExpired();
        throttle.forgetOld();
        calls.forgetOldCalls();
        return false;
    }
}
