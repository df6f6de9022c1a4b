package dev.sepia.core.token;

import dev.sepia.core.ownership.Claim;
import dev.sepia.core.ownership.Proofs;
import org.springframework.stereotype.Service;

/** The last check before an {@code oauth2} binding is Ready: a token for its resource URI can be signed and verified. */
@Service
public class Probes {
    private final Proofs proofs;
    private final InterfaceTokens tokens;

    Probes(Proofs proofs, InterfaceTokens tokens) {
        this.proofs = proofs;
        this.tokens = tokens;
    }

    /** Does nothing for a claim that is not proved, or has had its probe. */
    public void exchange(Claim claim) {
        if (claim.awaitsProbe()) {
            proofs.recordProbe(
                    claim,
                    proved -> tokens.probe(
                            proved.workspaceId(),
                            proved.interfaceId(),
                            proved.resource().value()));
        }
    }
}
