package dev.sepia.activities.step;

import dev.sepia.activities.ownership.OwnershipChecks;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.ownership.Claim;
import dev.sepia.core.ownership.Proofs;
import dev.sepia.core.token.Probes;
import dev.sepia.workflows.ownership.OwnershipSteps;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

@Component
class OwnershipActivities implements OwnershipSteps {
    private final Proofs proofs;
    private final OwnershipChecks checks;
    private final Probes probes;

    OwnershipActivities(Proofs proofs, OwnershipChecks checks, Probes probes) {
        this.proofs = proofs;
        this.checks = checks;
        this.probes = probes;
    }

    @Override
    public void proveOwnership(String interfaceId) {
        withClaim(interfaceId, claim -> checks.prove(List.of(claim)));
    }

    @Override
    public void exchangeToken(String interfaceId) {
        withClaim(interfaceId, probes::exchange);
    }

    /** A claim that has ended in the meantime leaves nothing to do. */
    private void withClaim(String interfaceId, Consumer<Claim> work) {
        try (var _ = Heartbeat.start()) {
            var _ = Verdicts.reporting(() -> {
                proofs.find(new InterfaceId(interfaceId)).ifPresent(work);
                return interfaceId;
            });
        }
    }
}
