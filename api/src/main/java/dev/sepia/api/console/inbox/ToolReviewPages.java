package dev.sepia.api.console.inbox;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.MemberNames;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.core.access.Members;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.gateway.review.ToolReview;
import dev.sepia.gateway.review.ToolReviewId;
import dev.sepia.gateway.review.ToolReviews;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@PageController
@RequestMapping(Seat.PATH + "/inbox/tools/{id}")
class ToolReviewPages {
    private final ToolReviews reviews;
    private final Members members;
    private final Console console;

    ToolReviewPages(ToolReviews reviews, Members members, Console console) {
        this.reviews = reviews;
        this.members = members;
        this.console = console;
    }

    @GetMapping
    ModelAndView show(Seat seat, @PathVariable ToolReviewId id) {
        ToolReviews.Details details = reviews.get(seat.caller(), id);
        seat.requireHere(details.review().workspaceId());
        return console.show(
                seat,
                "console/inbox/review",
                Map.of(
                        "details",
                        details,
                        "names",
                        new MemberNames(members, seat),
                        "waiting",
                        reviews.list(
                                        seat.caller(),
                                        seat.workspaceId(),
                                        ToolReview.Status.HELD,
                                        new PageRequest(1, null))
                                .items()));
    }

    /** Stays on the page: on that of the next tool, a double click would approve what nobody has read. */
    @PostMapping("/approve")
    ModelAndView approve(Seat seat, @PathVariable ToolReviewId id) {
        return console.attempt(
                seat, "/inbox/tools/" + id, "Approved. Agents can use it.", () -> reviews.approve(seat.caller(), id));
    }

    @PostMapping("/reject")
    ModelAndView reject(Seat seat, @PathVariable ToolReviewId id) {
        return console.attempt(
                seat,
                "/inbox/tools/" + id,
                "Rejected. It stays hidden while it has this definition.",
                () -> reviews.reject(seat.caller(), id));
    }
}
