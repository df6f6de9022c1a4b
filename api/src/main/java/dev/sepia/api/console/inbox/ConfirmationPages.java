package dev.sepia.api.console.inbox;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.MemberNames;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.core.access.Members;
import dev.sepia.gateway.confirmation.Confirmation;
import dev.sepia.gateway.confirmation.ConfirmationId;
import dev.sepia.gateway.confirmation.Confirmations;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@PageController
@RequestMapping(Seat.PATH + "/inbox/calls/{id}")
class ConfirmationPages {
    private final Confirmations confirmations;
    private final Members members;
    private final Console console;

    ConfirmationPages(Confirmations confirmations, Members members, Console console) {
        this.confirmations = confirmations;
        this.members = members;
        this.console = console;
    }

    @GetMapping
    ModelAndView show(Seat seat, @PathVariable ConfirmationId id) {
        Confirmation call = confirmations.get(seat.caller(), id);
        seat.requireHere(call.workspaceId());
        return console.show(
                seat,
                "console/inbox/call",
                Map.of(
                        "call",
                        call,
                        "obstacle",
                        confirmations.obstacleToApproval(seat.caller(), call),
                        "arguments",
                        confirmations.arguments(seat.caller(), id),
                        "names",
                        new MemberNames(members, seat)));
    }

    @PostMapping("/approve")
    ModelAndView approve(Seat seat, @PathVariable ConfirmationId id) {
        return console.attempt(
                seat,
                "/inbox/calls/" + id,
                "Confirmed. The call runs once, when the agent makes it again.",
                () -> confirmations.approve(seat.caller(), id));
    }

    @PostMapping("/deny")
    ModelAndView deny(Seat seat, @PathVariable ConfirmationId id) {
        return console.attempt(
                seat,
                "/inbox/calls/" + id,
                "Denied. The call will not run.",
                () -> confirmations.deny(seat.caller(), id));
    }
}
