package dev.sepia.api.console.capsule;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.MemberNames;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Members;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.output.Output;
import dev.sepia.core.output.OutputValues;
import dev.sepia.core.output.Outputs;
import dev.sepia.core.source.Sources;
import dev.sepia.core.state.StateVersions;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.core.supervision.RunReports;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@PageController
@RequestMapping(Seat.PATH + "/capsules")
class CapsulePages {
    private final Capsules capsules;
    private final Sources sources;
    private final Outputs outputs;
    private final RunReports reports;
    private final StateVersions states;
    private final AccessPictures pictures;
    private final Members members;
    private final Console console;

    CapsulePages(
            Capsules capsules,
            Sources sources,
            Outputs outputs,
            RunReports reports,
            StateVersions states,
            AccessPictures pictures,
            Members members,
            Console console) {
        this.capsules = capsules;
        this.sources = sources;
        this.outputs = outputs;
        this.reports = reports;
        this.states = states;
        this.pictures = pictures;
        this.members = members;
        this.console = console;
    }

    @GetMapping
    ModelAndView list(Seat seat, PageRequest page, @RequestParam(defaultValue = "false") boolean destroyed) {
        Page<Capsule> found = capsules.list(seat.caller(), seat.workspaceId(), seat.field("name"), destroyed, page);
        return console.show(
                seat,
                "console/capsule/list",
                Map.of("capsules", found, "commits", sources.commitsOf(Capsule.snapshotsOf(found.items()))));
    }

    @GetMapping("/{id}")
    ModelAndView overview(Seat seat, @PathVariable CapsuleId id, PageRequest page) {
        Caller caller = seat.caller();
        Capsule capsule = seat.capsule(capsules, id);
        return console.show(
                seat,
                "console/capsule/overview",
                Map.of(
                        "capsule", capsule,
                        "source", sources.get(caller, capsule.origin().sourceId()),
                        "commits", sources.commitsOf(Capsule.snapshotsOf(List.of(capsule))),
                        "outputs",
                                outputs.current(caller, id)
                                        .map(Output::content)
                                        .orElse(new OutputValues(Map.of(), Map.of(), Map.of())),
                        "runs",
                                reports.list(caller, seat.workspaceId(), id, new PageRequest(4, null))
                                        .items(),
                        "picture", pictures.of(caller, capsule, page.cursor()),
                        "names", new MemberNames(members, seat)));
    }

    @GetMapping("/{id}/runs")
    ModelAndView runs(Seat seat, @PathVariable CapsuleId id, PageRequest page) {
        return console.show(
                seat,
                "console/capsule/runs",
                Map.of(
                        "capsule", seat.capsule(capsules, id),
                        "runs", reports.list(seat.caller(), seat.workspaceId(), id, page),
                        "names", new MemberNames(members, seat)));
    }

    @GetMapping("/{id}/state")
    ModelAndView state(Seat seat, @PathVariable CapsuleId id, PageRequest page) {
        return console.show(
                seat,
                "console/capsule/state",
                Map.of("capsule", seat.capsule(capsules, id), "versions", states.list(seat.caller(), id, page)));
    }
}
