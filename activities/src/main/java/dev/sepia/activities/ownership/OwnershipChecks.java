package dev.sepia.activities.ownership;

import dev.sepia.core.ownership.Claim;
import dev.sepia.core.ownership.Finding;
import dev.sepia.core.ownership.Proofs;
import java.util.List;
import java.util.Optional;
import java.util.stream.Gatherers;
import org.springframework.stereotype.Component;

/** Checks claims and records what it finds. A change, an ownership workflow and the schedule all come here. */
@Component
public class OwnershipChecks {
    private static final int AT_ONCE = 8;

    private final Proofs proofs;
    private final HttpsChallenge challenge;
    private final DnsRecords dns;

    OwnershipChecks(Proofs proofs, HttpsChallenge challenge, DnsRecords dns) {
        this.proofs = proofs;
        this.challenge = challenge;
        this.dns = dns;
    }

    /** Checks them all, and then throws for the first that is not proved. */
    public void prove(List<Claim> claims) {
        check(claims).forEach(Claim::requireProved);
    }

    /** Returns those that still exist, as they now stand. */
    List<Claim> check(List<Claim> claims) {
        return claims.stream()
                .gather(Gatherers.mapConcurrent(AT_ONCE, this::check))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Claim> check(Claim claim) {
        return proofs.record(claim, proofs.decide(claim).orElseGet(() -> look(claim)))
                .or(() -> proofs.find(claim.interfaceId()).flatMap(this::check));
    }

    private Finding look(Claim claim) {
        Finding served = challenge.look(claim.resource().challengeUrl(), claim.proof());
        String name = claim.resource().recordName().orElse(null);
        if (name == null || !(served instanceof Finding.Missing(String overHttps))) {
            return served;
        }
        Finding published = dns.look(name, claim.proof());
        return published instanceof Finding.Missing(String inDns)
                ? new Finding.Missing(overHttps + " " + inDns)
                : published;
    }
}
