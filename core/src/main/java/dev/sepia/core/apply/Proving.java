package dev.sepia.core.apply;

import dev.sepia.core.binding.Bindings;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.change.StepGate;
import dev.sepia.core.change.StepGate.Position;
import dev.sepia.core.change.Turn;
import dev.sepia.core.ownership.Claim;
import dev.sepia.core.ownership.Proofs;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.StepName;
import dev.sepia.core.token.Probes;
import java.util.List;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The ledger's part in the two steps that stand between a resolved Interface and its {@code oauth2} bindings. */
@Service
public class Proving {
    private final StepGate gate;
    private final Publishing publishing;
    private final Bindings bindings;
    private final Proofs proofs;
    private final Probes probes;

    Proving(StepGate gate, Publishing publishing, Bindings bindings, Proofs proofs, Probes probes) {
        this.gate = gate;
        this.publishing = publishing;
        this.bindings = bindings;
        this.proofs = proofs;
        this.probes = probes;
    }

    /**
     * Ends the step "prove ownership" if there is nothing to prove, and otherwise says that it is due. Bindings that
     * need no proof are Ready from here on, so that they never wait for the network.
     */
    @Transactional
    public Turn claimResources(RunId plan) {
        Position position = gate.lock(plan);
        return gate.answer(position, StepName.PROVE_OWNERSHIP).orElseGet(() -> {
            publishing.requireOwnState(position);
            bindings.readyBindings(position.capsule());
            return unproved(position.capsule()).isEmpty()
                    ? gate.perform(plan, StepName.PROVE_OWNERSHIP, _ -> {})
                    : Turn.DUE;
        });
    }

    public List<Claim> unproved(Capsule capsule) {
        return proofs.ownedBy(capsule.id()).stream()
                .filter(claim -> !claim.isProved())
                .toList();
    }

    public Turn exchangeToken(RunId plan) {
        return gate.perform(
                plan,
                StepName.EXCHANGE_TOKEN,
                position -> proofs.ownedBy(position.capsule().id()).forEach(probes::exchange));
    }
}
