package dev.sepia.api.console.capsule;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.installconfig.SettingsPatch;
import dev.sepia.core.installconfig.VariablesPatch;
import dev.sepia.core.plan.PlanRequests;
import dev.sepia.core.run.Run;
import dev.sepia.core.state.StateVersionId;
import dev.sepia.core.supervision.Interventions;
import java.util.function.Supplier;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Each asks for a plan, and leads to its page. Nothing is changed until that plan is approved. */
@PageController
@RequestMapping(Seat.PATH + "/capsules/{id}")
class CapsuleButtons {
    private final PlanRequests requests;
    private final Interventions interventions;
    private final Console console;

    CapsuleButtons(PlanRequests requests, Interventions interventions, Console console) {
        this.requests = requests;
        this.interventions = interventions;
        this.console = console;
    }

    @PostMapping("/plan")
    ModelAndView plan(Seat seat, @PathVariable CapsuleId id) {
        return press(seat, id, () -> requests.update(seat.caller(), id, null, SettingsPatch.NONE, VariablesPatch.NONE));
    }

    @PostMapping("/drift-check")
    ModelAndView checkDrift(Seat seat, @PathVariable CapsuleId id) {
        return press(seat, id, () -> requests.checkDrift(seat.caller(), id));
    }

    @PostMapping("/roll-back")
    ModelAndView rollBack(Seat seat, @PathVariable CapsuleId id, @RequestParam StateVersionId to) {
        return press(seat, id, () -> requests.rollBack(seat.caller(), to));
    }

    /** A Capsule that has no state needs no plan, and is gone at once. */
    @PostMapping("/destroy")
    ModelAndView destroy(Seat seat, @PathVariable CapsuleId id) {
        return console.goOn(
                seat,
                "/capsules/" + id,
                () -> interventions
                        .remove(seat.caller(), id)
                        .map(plan -> "/runs/" + plan.id())
                        .orElse("/capsules/" + id));
    }

    private ModelAndView press(Seat seat, CapsuleId id, Supplier<Run> plan) {
        return console.goOn(seat, "/capsules/" + id, () -> "/runs/" + plan.get().id());
    }
}
