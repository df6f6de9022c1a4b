package dev.sepia.activities.ownership;

import dev.sepia.activities.sweep.Sweep;
import dev.sepia.core.ownership.Claim;
import dev.sepia.core.ownership.Proofs;
import dev.sepia.core.token.Probes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** Checks the claims that are due. This is what renews a proof, and what withdraws the bindings of one that lapsed. */
@Component
class Reproof implements Sweep {
    private final Proofs proofs;
    private final OwnershipChecks checks;
    private final Probes probes;

    Reproof(Proofs proofs, OwnershipChecks checks, Probes probes) {
        this.proofs = proofs;
        this.checks = checks;
        this.probes = probes;
    }

    @Override
    public String kind() {
        return "ownership";
    }

    @Override
    public Duration interval() {
        return Duration.ofMinutes(10);
    }

    @Override
    public boolean run() {
        Instant start = Instant.now();
        for (List<Claim> due = proofs.due(start); !due.isEmpty(); due = proofs.due(start)) {
            checks.check(due).forEach(probes::exchange);
        }
        return false;
    }
}
