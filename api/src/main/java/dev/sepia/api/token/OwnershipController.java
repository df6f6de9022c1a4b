package dev.sepia.api.token;

import dev.sepia.api.web.Wait;
import dev.sepia.core.access.Caller;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.ownership.Claim;
import dev.sepia.core.ownership.Claims;
import dev.sepia.core.ownership.Finding;
import dev.sepia.core.run.Failure;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/interfaces/{id}/ownership")
@Tag(name = "Interfaces")
class OwnershipController {
    private final Claims claims;

    OwnershipController(Claims claims) {
        this.claims = claims;
    }

    record OwnershipView(
            String resource,
            String status,
            String ownershipProof,
            String challengeUrl,
            @Nullable String recordName,
            Finding.@Nullable Method method,
            @Nullable Instant provedUntil,
            @Nullable Instant checkedAt,
            @Nullable Failure error) {}

    record OneOwnership(OwnershipView ownership) {}

    @GetMapping
    @Operation(summary = "See whether the resource URI is proved, and how to prove it")
    OneOwnership getOwnership(Caller caller, @PathVariable InterfaceId id, Wait wait) throws InterruptedException {
        Claim claim = claims.get(caller, id, wait.time());
        String settled = claim.isProved() ? "proved" : "unproved";
        return new OneOwnership(new OwnershipView(
                claim.resource().value(),
                claim.isPending() ? "pending" : settled,
                claim.proof(),
                claim.resource().challengeUrl(),
                claim.resource().recordName().orElse(null),
                claim.method(),
                claim.provedUntil(),
                claim.checkedAt(),
                claim.failure()));
    }

    @PostMapping("/retry")
    @Operation(summary = "Look for the proof again now")
    OneOwnership retryOwnership(Caller caller, @PathVariable InterfaceId id, Wait wait) throws InterruptedException {
        claims.retry(caller, id);
        return getOwnership(caller, id, wait);
    }
}
