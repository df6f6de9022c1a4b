package dev.sepia.activities.sweep;

import dev.sepia.core.account.OneTimeLinks;
import dev.sepia.core.account.Throttle;
import dev.sepia.core.oauth.Clients;
import dev.sepia.core.oauth.GrantTokens;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Frees the rows of credentials that have stopped working by themselves. */
@Component
class ExpiredCredentials implements Sweep {
    private final GrantTokens tokens;
    private final Clients clients;
    private final OneTimeLinks links;
    private final Throttle throttle;

    ExpiredCredentials(GrantTokens tokens, Clients clients, OneTimeLinks links, Throttle throttle) {
        this.tokens = tokens;
        this.clients = clients;
        this.links = links;
        this.throttle = throttle;
    }

    @Override
    public String kind() {
        return "expired-credentials";
    }

    @Override
    public Duration interval() {
        return Duration.ofHours(6);
    }

    @Override
    public boolean run() {
        tokens.forgetExpired();
        clients.forgetUnused();
        links.forgetExpired();
        throttle.forgetOld();
        return false;
    }
}
