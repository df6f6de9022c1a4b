package dev.sepia.gateway.review;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.interfaces.Deployments;
import dev.sepia.core.storage.Notifications;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.tool.ToolsTopic;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.JsonNode;

/** The reviewer's side. It is for admins, because a server may show a tool to one person only. */
@Service
public class ToolReviews {
    private final ReviewTable table;
    private final Deployments deployments;
    private final Notifications notifications;
    private final Audit audit;

    ToolReviews(ReviewTable table, Deployments deployments, Notifications notifications, Audit audit) {
        this.table = table;
        this.deployments = deployments;
        this.notifications = notifications;
        this.audit = audit;
    }

    /**
     * All that a reviewer needs.
     *
     * @param changes from the definition that it would replace, or from nothing
     */
    public record Details(
            @JsonUnwrapped ToolReview review,
            JsonNode definition,
            List<Difference> changes,
            Deployments.@Nullable Deployed explainedBy) {}

    /** Oldest first. */
    public Page<ToolReview> list(
            Caller caller, WorkspaceId workspace, ToolReview.@Nullable Status status, PageRequest page) {
        caller.require(Action.ADMINISTER, workspace);
        return page.of(table.list(workspace, status, page), ToolReview::id);
    }

    public Details get(Caller caller, ToolReviewId id) {
        ToolReview review = find(caller, id);
        JsonNode definition = table.definition(id).orElseThrow(ToolReviews::notFound);
        JsonNode previous = Optional.ofNullable(review.previousId())
                .flatMap(table::definition)
                .orElseGet(Mcp::object);
        return new Details(
                review,
                definition,
                Difference.between(previous, definition),
                Optional.ofNullable(review.runId()).flatMap(deployments::of).orElse(null));
    }

    /** The id names one exact definition, so a server cannot swap it between the reading and the approval. */
    @Transactional
    public Details approve(Caller caller, ToolReviewId id) {
        return decide(caller, id, ToolReview.Status.APPROVED);
    }

    /** Also withdraws a definition that was pinned or approved. */
    @Transactional
    public Details reject(Caller caller, ToolReviewId id) {
        return decide(caller, id, ToolReview.Status.REJECTED);
    }

    /** For a caller who has been found to have used this definition, or to oversee someone who did. */
    public Optional<ToolReview> of(String serverId, String fingerprint) {
        return table.find(serverId, fingerprint);
    }

    /** A value that changes with each decision in the Workspace. */
    public String version(WorkspaceId workspace) {
        return table.lastDecision(workspace);
    }

    private Details decide(Caller caller, ToolReviewId id, ToolReview.Status status) {
        ToolReview review = find(caller, id);
        if (review.status() != status) {
            table.decide(id, status, caller.principalId());
            audit.record(
                    review.workspaceId(),
                    caller.principalId(),
                    "tool." + status.wireName(),
                    id,
                    Map.of("server", review.server(), "tool", review.tool(), "fingerprint", review.fingerprint()));
            notifications.publish(new ToolsTopic(review.workspaceId()));
        }
        return get(caller, id);
    }

    private ToolReview find(Caller caller, ToolReviewId id) {
        ToolReview review = table.find(id)
                .filter(found -> caller.may(Action.READ, found.workspaceId()))
                .orElseThrow(ToolReviews::notFound);
        caller.require(Action.ADMINISTER, review.workspaceId());
        return review;
    }

    private static SepiaException notFound() {
        return ErrorCode.NOT_FOUND.exception(
                "There is no such tool review. `sepia tools reviews` lists those that wait.");
    }
}
