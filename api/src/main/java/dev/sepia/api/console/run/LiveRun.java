package dev.sepia.api.console.run;

import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.api.page.Pages;
import dev.sepia.api.security.CallerAuthentication;
import dev.sepia.api.web.Requests;
import dev.sepia.core.access.Caller;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunLogs;
import dev.sepia.core.run.Runs;
import dev.sepia.core.storage.Notifications;
import dev.sepia.core.supervision.Interventions;
import java.time.Duration;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Keeps an open Run page current. The page asks what is new, and the request waits until something is. */
@PageController
class LiveRun {
    /** Short, because a browser has few connections to one server and each open page holds one. */
    private static final Duration WAIT = Duration.ofSeconds(5);

    private final Runs runs;
    private final Interventions interventions;
    private final RunLogs logs;
    private final Notifications notifications;
    private final Pages pages;

    LiveRun(Runs runs, Interventions interventions, RunLogs logs, Notifications notifications, Pages pages) {
        this.runs = runs;
        this.interventions = interventions;
        this.logs = logs;
        this.notifications = notifications;
        this.pages = pages;
    }

    @GetMapping(Seat.PATH + "/runs/{id}/news")
    ModelAndView news(Seat seat, @PathVariable RunId id, @RequestParam String stage, @RequestParam String seen)
            throws InterruptedException {
        int from = Requests.number(seat.request(), "from", 0);
        try (var changes = notifications.subscribe(id)) {
            Progress progress = Progress.of(runs, interventions, seat.caller(), id);
            RunLogs.Slice log = logs.read(seat.caller(), id, from);
            boolean nothingNew = progress.stage().equals(stage)
                    && progress.fingerprint().equals(seen)
                    && log.lines().isEmpty();
            if (nothingNew && progress.latest().inProgress() && changes.await(WAIT)) {
                Caller caller = CallerAuthentication.refreshedCallerOf(seat.request());
                progress = Progress.of(runs, interventions, caller, id);
                log = logs.read(caller, id, from);
            }
            return progress.stage().equals(stage)
                    ? pages.show("console/run/news", Map.of("seat", seat, "progress", progress, "log", log))
                    : Pages.reload();
        }
    }
}
