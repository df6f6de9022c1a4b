package dev.sepia.api.console.run;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.core.apply.Applies;
import dev.sepia.core.change.ChangeInputs;
import dev.sepia.core.plan.Reviews;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.supervision.Interventions;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** What people do to a Run. Each leads to the page of the Run that comes of it. */
@PageController
@RequestMapping(Seat.PATH + "/runs/{id}")
class RunButtons {
    private static final String IMPORT = "import:";

    private final Reviews reviews;
    private final Applies applies;
    private final Interventions interventions;
    private final Console console;

    RunButtons(Reviews reviews, Applies applies, Interventions interventions, Console console) {
        this.reviews = reviews;
        this.applies = applies;
        this.interventions = interventions;
        this.console = console;
    }

    @PostMapping("/approve")
    ModelAndView approve(
            Seat seat,
            @PathVariable RunId id,
            @RequestParam String planDigest,
            @RequestParam(defaultValue = "false") boolean apply) {
        return press(seat, id, () -> {
            Run approved = reviews.approve(seat.caller(), id, planDigest, seat.field("reason"));
            return apply ? applies.apply(seat.caller(), id) : approved;
        });
    }

    @PostMapping("/reject")
    ModelAndView reject(Seat seat, @PathVariable RunId id) {
        return press(seat, id, () -> reviews.reject(seat.caller(), id, seat.field("reason")));
    }

    @PostMapping("/apply")
    ModelAndView apply(Seat seat, @PathVariable RunId id) {
        return press(seat, id, () -> applies.apply(seat.caller(), id));
    }

    @PostMapping("/cancel")
    ModelAndView cancel(Seat seat, @PathVariable RunId id, @RequestParam(defaultValue = "false") boolean force) {
        return console.attempt(seat, "/runs/" + id, "Sepia was asked to stop this Run.", () -> {
            var _ = interventions.cancel(seat.caller(), id, force, null);
        });
    }

    @PostMapping("/retry")
    ModelAndView retry(Seat seat, @PathVariable RunId id) {
        return press(seat, id, () -> interventions.retry(seat.caller(), id));
    }

    @PostMapping("/resolve")
    ModelAndView resolve(Seat seat, @PathVariable RunId id) {
        return press(seat, id, () -> applies.resolve(seat.caller(), id));
    }

    /** The form has a field for each address. One that is left empty is not imported. */
    @PostMapping("/recover")
    ModelAndView recover(Seat seat, @PathVariable RunId id, @RequestParam Map<String, String> fields) {
        List<ChangeInputs.Import> imports = fields.entrySet().stream()
                .filter(field ->
                        field.getKey().startsWith(IMPORT) && !field.getValue().isBlank())
                .map(field -> new ChangeInputs.Import(
                        field.getKey().substring(IMPORT.length()),
                        field.getValue().strip()))
                .toList();
        return press(seat, id, () -> applies.recover(seat.caller(), id, imports));
    }

    private ModelAndView press(Seat seat, RunId id, Supplier<Run> work) {
        return console.goOn(seat, "/runs/" + id, () -> "/runs/" + work.get().planRunId());
    }
}
