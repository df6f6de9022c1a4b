package dev.sepia.api.console.run;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.MemberNames;
import dev.sepia.api.console.Seat;
import dev.sepia.api.console.Words;
import dev.sepia.api.page.PageController;
import dev.sepia.api.web.Requests;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Members;
import dev.sepia.core.installation.TemporalSettings;
import dev.sepia.core.plan.SavedPlans;
import dev.sepia.core.run.LogLine;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunLogs;
import dev.sepia.core.run.Runs;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.core.supervision.Interventions;
import dev.sepia.core.supervision.RunReport;
import dev.sepia.core.supervision.RunReports;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@PageController
@RequestMapping(Seat.PATH + "/runs")
class RunPages {
    private final Runs runs;
    private final Interventions interventions;
    private final RunReports reports;
    private final RunLogs logs;
    private final SavedPlans plans;
    private final Members members;
    private final TemporalSettings temporal;
    private final Console console;

    RunPages(
            Runs runs,
            Interventions interventions,
            RunReports reports,
            RunLogs logs,
            SavedPlans plans,
            Members members,
            TemporalSettings temporal,
            Console console) {
        this.runs = runs;
        this.interventions = interventions;
        this.reports = reports;
        this.logs = logs;
        this.plans = plans;
        this.members = members;
        this.temporal = temporal;
        this.console = console;
    }

    @GetMapping
    ModelAndView list(Seat seat, PageRequest page) {
        return console.show(
                seat,
                "console/run/list",
                Map.of(
                        "runs",
                        reports.list(seat.caller(), seat.workspaceId(), null, page),
                        "names",
                        new MemberNames(members, seat)));
    }

    /** A plan and its apply share one page, at the id of either. */
    @GetMapping("/{id}")
    ModelAndView run(Seat seat, @PathVariable RunId id) throws InterruptedException {
        Caller caller = seat.caller();
        // Read first, so that whatever happens while the rest is read makes the page load again.
        Progress progress = Progress.of(runs, interventions, caller, id);
        seat.requireHere(progress.plan().workspaceId());
        RunId planId = progress.plan().id();
        RunReport report = reports.get(caller, progress.latest().id(), Duration.ZERO);

        var parameters = new HashMap<String, Object>();
        parameters.put("progress", progress);
        parameters.put("report", report);
        parameters.put("names", new MemberNames(members, seat));
        parameters.put("log", logs.tail(caller, progress.latest().id()));
        if (progress.latest().type().isApply()) {
            parameters.put("planLog", logs.tail(caller, planId));
        }
        if (report.plan() != null) {
            int from = Requests.number(seat.request(), "from", 0);
            parameters.put("diff", DiffPage.read(plans.diff(caller, planId), from));
        }
        temporal.pageOf(planId.value()).ifPresent(url -> parameters.put("workflowUrl", url));
        return console.show(seat, "console/run/run", parameters);
    }

    @GetMapping("/{id}/log.txt")
    void log(Seat seat, @PathVariable RunId id, HttpServletResponse response) throws IOException {
        RunLogs.Slice slice = logs.read(seat.caller(), id, 0);
        response.setContentType("text/plain;charset=UTF-8");
        while (true) {
            for (LogLine line : slice.lines()) {
                line.message().lines().map(Words::visible).forEach(response.getWriter()::println);
            }
            if (!slice.more()) {
                return;
            }
            slice = logs.read(seat.caller(), id, slice.next());
        }
    }

    @GetMapping("/{id}/diff.json")
    void diff(Seat seat, @PathVariable RunId id, HttpServletResponse response) throws IOException {
        try (InputStream diff = plans.diff(seat.caller(), id)) {
            response.setContentType("application/json");
            diff.transferTo(response.getOutputStream());
        }
    }
}
