package dev.sepia.api.console.inbox;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.Literal;
import dev.sepia.api.console.People;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.gateway.review.ToolReview;
import dev.sepia.gateway.review.ToolReviewId;
import dev.sepia.gateway.review.ToolReviews;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@PageController
@RequestMapping(Seat.PATH + "/inbox/tools/{id}")
class ToolReviewPages {
    private final ToolReviews reviews;
    private final People people;
    private final Console console;

    ToolReviewPages(ToolReviews reviews, People people, Console console) {
        this.reviews = reviews;
        this.people = people;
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
                        "people",
                        people.named(seat, Stream.ofNullable(details.review().decidedBy()))));
    }

    @PostMapping("/approve")
    ModelAndView approve(Seat seat, @PathVariable ToolReviewId id) {
        return onward(seat, "Approved %s. Agents can use it.", reviews.approve(seat.caller(), id));
    }

    @PostMapping("/reject")
    ModelAndView reject(Seat seat, @PathVariable ToolReviewId id) {
        return onward(
                seat, "Rejected %s. It stays hidden while it has that definition.", reviews.reject(seat.caller(), id));
    }

    /** A new server brings many tools at once, so each decision leads to the next. */
    private ModelAndView onward(Seat seat, String notice, ToolReviews.Details decided) {
        String next = reviews
                .list(seat.caller(), seat.workspaceId(), ToolReview.Status.HELD, new PageRequest(1, null))
                .items()
                .stream()
                .map(review -> "/inbox/tools/" + review.id())
                .findFirst()
                .orElse("/inbox");
        return console.done(
                seat, next, notice.formatted(Literal.text(decided.review().tool())));
    }
}
