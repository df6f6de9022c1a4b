package dev.sepia.api.tool;

import dev.sepia.api.web.Requests;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.gateway.review.ToolReview;
import dev.sepia.gateway.review.ToolReviewId;
import dev.sepia.gateway.review.ToolReviews;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Tools")
class ToolReviewController {
    private final ToolReviews reviews;

    ToolReviewController(ToolReviews reviews) {
        this.reviews = reviews;
    }

    record ToolReviewReply(ToolReviews.Details toolReview) {}

    record ToolReviewList(
            List<ToolReview> toolReviews, @Nullable String nextCursor) {}

    @GetMapping("/workspaces/{workspace}/tool-reviews")
    @Operation(summary = "List the definitions of tools that servers have listed, oldest first")
    ToolReviewList listToolReviews(
            Caller caller,
            @PathVariable WorkspaceId workspace,
            @RequestParam(required = false) @Nullable String status,
            PageRequest request) {
        Page<ToolReview> page =
                reviews.list(caller, workspace, Requests.oneOf("status", status, ToolReview.Status.class), request);
        return new ToolReviewList(page.items(), page.nextCursor());
    }

    @GetMapping("/tool-reviews/{id}")
    @Operation(summary = "Read a definition, with its changes and the Run that explains them")
    ToolReviewReply getToolReview(Caller caller, @PathVariable ToolReviewId id) {
        return new ToolReviewReply(reviews.get(caller, id));
    }

    @PostMapping("/tool-reviews/{id}/approve")
    @Operation(summary = "Let agents see and call the tool with this definition")
    ToolReviewReply approveToolReview(Caller caller, @PathVariable ToolReviewId id) {
        return new ToolReviewReply(reviews.approve(caller, id));
    }

    @PostMapping("/tool-reviews/{id}/reject")
    @Operation(summary = "Hide the tool for as long as it has this definition")
    ToolReviewReply rejectToolReview(Caller caller, @PathVariable ToolReviewId id) {
        return new ToolReviewReply(reviews.reject(caller, id));
    }
}
