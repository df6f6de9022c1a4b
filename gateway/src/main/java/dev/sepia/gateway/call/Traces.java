package dev.sepia.gateway.call;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.interfaces.Deployments;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.gateway.review.ToolReview;
import dev.sepia.gateway.review.ToolReviews;
import dev.sepia.gateway.tool.Oversight;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads the audit of calls. Admins see everyone's, and others their own. */
@Service
public class Traces {
    private final CallLog log;
    private final ToolReviews reviews;
    private final Deployments deployments;

    Traces(CallLog log, ToolReviews reviews, Deployments deployments) {
        this.log = log;
        this.reviews = reviews;
        this.deployments = deployments;
    }

    /**
     * From a call back to the code that answered it.
     *
     * @param review of the definition that the tool had
     * @param deployment the last apply behind the server when the call began; absent if Sepia deployed none
     */
    public record Trace(Call call, @Nullable ToolReview review, Deployments.@Nullable Deployed deployment) {}

    /** Newest first. */
    public Page<Call> list(Caller caller, WorkspaceId workspace, PageRequest page) {
        return page.of(log.list(workspace, new Oversight(caller, workspace).onlyPrincipal(), page), Call::id);
    }

    public Trace get(Caller caller, CallId id) {
        Call call = log.find(id)
                .filter(found -> new Oversight(caller, found.workspaceId()).covers(found.principalId()))
                .orElseThrow(
                        () -> ErrorCode.NOT_FOUND.exception(
                                "There is no such call, it is past its retention, or it is someone else's and you are no admin."));
        Optional<ToolReview> review = call.serverId() == null || call.fingerprint() == null
                ? Optional.empty()
                : reviews.of(call.serverId(), call.fingerprint());
        Optional<Deployments.Deployed> deployment = Optional.ofNullable(call.declared())
                .flatMap(declared ->
                        deployments.latest(declared.owner(), declared.endpoint().runId(), call.startedAt()));
        return new Trace(call, review.orElse(null), deployment.orElse(null));
    }
}
