package dev.sepia.core.ownership;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.run.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.relational.core.mapping.Table;

/**
 * An Interface's claim to its resource URI. Each transition returns the next claim.
 *
 * @param method present while the claim holds the URI, which no other can then have
 * @param probeId the token that showed that the issuer can sign for the URI
 * @param failure of the latest check, also while an earlier proof still stands
 * @param checkedAt absent while a check is awaited
 */
@Table("resource_claim")
public record Claim(
        @Id InterfaceId interfaceId,
        WorkspaceId workspaceId,
        String ownerId,
        ResourceUri resource,
        Finding.@Nullable Method method,
        @Nullable Instant provedUntil,
        @Nullable String probeId,
        @Nullable Failure failure,
        @Nullable Instant checkedAt,
        Instant dueAt) {
    static final String CONFLICT = "resource_conflict";

    private static final String UNPROVED = "ownership_unproved";
    private static final Duration RECHECK_AFTER = Duration.ofDays(1);
    private static final Duration RETRY_AFTER = Duration.ofHours(1);
    private static final Duration LAPSE_AFTER = Duration.ofDays(3);

    static Claim of(Interface target, ResourceUri resource) {
        return new Claim(
                target.id(),
                target.workspaceId(),
                target.owner().id(),
                resource,
                null,
                null,
                null,
                null,
                null,
                Instant.now());
    }

    /** The line that the owner must publish. */
    public String proof() {
        return OwnershipProof.of(ownerId);
    }

    public boolean isProved() {
        return provedUntil != null && provedUntil.isAfter(Instant.now());
    }

    public boolean awaitsProbe() {
        return isProved() && probeId == null;
    }

    public boolean isPending() {
        return checkedAt == null || awaitsProbe();
    }

    /** A missing proof is worth another attempt soon, because a server that was just deployed may still be starting. */
    public void requireProved() {
        if (!isProved() && failure != null) {
            ErrorCode code = failure.code().equals(UNPROVED) ? ErrorCode.UNAVAILABLE : ErrorCode.FAILED_PRECONDITION;
            throw code.exception(failure.code(), failure.message());
        }
    }

    Optional<Obstacle> obstacle() {
        if (isProved() && probeId != null) {
            return Optional.empty();
        }
        if (isProved() || failure == null) {
            return Optional.of(
                    new Obstacle("OAuthResourceClaimPending", "The ownership of " + resource + " is being checked."));
        }
        String reason = failure.code().equals(CONFLICT) ? "OAuthResourceConflict" : "OAuthResourceUnauthorized";
        return Optional.of(new Obstacle(reason, failure.message()));
    }

    Claim after(Finding finding, Instant now) {
        return switch (finding) {
            case Finding.Proved(Finding.Method by) ->
                next(by, now.plus(LAPSE_AFTER), probeId, null, now, now.plus(RECHECK_AFTER));
            case Finding.Missing(String observed)
            when provedUntil != null && provedUntil.isAfter(now) -> {
                Instant retry = now.plus(RETRY_AFTER);
                yield next(
                        method,
                        provedUntil,
                        probeId,
                        unproved(observed),
                        now,
                        retry.isBefore(provedUntil) ? retry : provedUntil);
            }
            case Finding.Missing(String observed) ->
                next(null, null, null, unproved(observed), now, now.plus(RETRY_AFTER));
            case Finding.Refused(Failure why) -> next(null, null, null, why, now, now.plus(RETRY_AFTER));
        };
    }

    Claim probed(String tokenId) {
        return next(method, provedUntil, tokenId, failure, checkedAt, dueAt);
    }

    Claim awaitCheck() {
        return next(method, provedUntil, probeId, failure, null, Instant.now());
    }

    private Failure unproved(String observed) {
        String record = resource.recordName()
                .map(name -> ", or publish it as a TXT record at " + name)
                .orElse("");
        return new Failure(
                UNPROVED,
                "The ownership of %s is not proved. %s Serve the line %s at %s%s, then retry."
                        .formatted(resource.origin(), observed, proof(), resource.challengeUrl(), record));
    }

    private Claim next(
            Finding.@Nullable Method by,
            @Nullable Instant until,
            @Nullable String probe,
            @Nullable Failure why,
            @Nullable Instant checked,
            Instant due) {
        return new Claim(interfaceId, workspaceId, ownerId, resource, by, until, probe, why, checked, due);
    }
}
