package dev.sepia.api.console.inbox;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.MemberNames;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.api.page.Pages;
import dev.sepia.core.access.Action;
import dev.sepia.core.access.Members;
import dev.sepia.core.run.RunStatus;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.core.supervision.RunReport;
import dev.sepia.core.supervision.RunReports;
import dev.sepia.gateway.confirmation.Confirmation;
import dev.sepia.gateway.confirmation.Confirmations;
import dev.sepia.gateway.review.ToolReview;
import dev.sepia.gateway.review.ToolReviews;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@PageController
@RequestMapping(Seat.PATH + "/inbox")
class InboxPages {
    private static final PageRequest GLANCE = new PageRequest(20, null);

    private final Confirmations confirmations;
    private final RunReports runs;
    private final ToolReviews reviews;
    private final Members members;
    private final Console console;
    private final Pages pages;

    InboxPages(
            Confirmations confirmations,
            RunReports runs,
            ToolReviews reviews,
            Members members,
            Console console,
            Pages pages) {
        this.confirmations = confirmations;
        this.runs = runs;
        this.reviews = reviews;
        this.members = members;
        this.console = console;
        this.pages = pages;
    }

    @GetMapping
    ModelAndView everything(Seat seat) {
        return show(seat, "", glance(seat));
    }

    @GetMapping("/count")
    ModelAndView count(Seat seat) {
        return pages.show("console/inbox/count", Map.of("inbox", glance(seat)));
    }

    @GetMapping("/calls")
    ModelAndView onlyCalls(Seat seat, PageRequest page) {
        return show(seat, "/calls", new Inbox(calls(seat, page), none(), none()));
    }

    @GetMapping("/plans")
    ModelAndView onlyPlans(Seat seat, PageRequest page) {
        return show(seat, "/plans", new Inbox(none(), plans(seat, page), none()));
    }

    @GetMapping("/tools")
    ModelAndView onlyTools(Seat seat, PageRequest page) {
        return show(seat, "/tools", new Inbox(none(), none(), tools(seat, ToolReview.Status.HELD, page)));
    }

    @GetMapping("/rejected")
    ModelAndView rejectedTools(Seat seat, PageRequest page) {
        return show(seat, "/rejected", new Inbox(none(), none(), tools(seat, ToolReview.Status.REJECTED, page)));
    }

    private Inbox glance(Seat seat) {
        return new Inbox(
                calls(seat, GLANCE),
                plans(seat, GLANCE),
                seat.may(Action.ADMINISTER) ? tools(seat, ToolReview.Status.HELD, GLANCE) : none());
    }

    private Page<Confirmation> calls(Seat seat, PageRequest page) {
        return confirmations.list(seat.caller(), seat.workspaceId(), Confirmation.Status.PENDING, page);
    }

    private Page<RunReport> plans(Seat seat, PageRequest page) {
        return runs.list(seat.caller(), seat.workspaceId(), null, RunStatus.WAITING_APPROVAL, page);
    }

    private Page<ToolReview> tools(Seat seat, ToolReview.Status status, PageRequest page) {
        return reviews.list(seat.caller(), seat.workspaceId(), status, page);
    }

    private ModelAndView show(Seat seat, String tab, Inbox inbox) {

        return console.show(
                seat,
                "console/inbox/inbox",
                Map.of("tab", tab, "inbox", inbox, "names", new MemberNames(members, seat)));
    }

    private static <T> Page<T> none() {
        return new Page<>(List.of(), null);
    }
}
