package dev.sepia.api.console.install;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.api.page.Pages;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.capsule.Origin;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.inspection.Inspection;
import dev.sepia.core.inspection.InspectionId;
import dev.sepia.core.inspection.Inspections;
import dev.sepia.core.installconfig.InstallConfigs;
import dev.sepia.core.installconfig.SettingsPatch;
import dev.sepia.core.plan.PlanRequests;
import dev.sepia.core.run.Run;
import dev.sepia.core.source.GitRef;
import dev.sepia.core.source.PastedSource;
import dev.sepia.core.source.Sources;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

/** Plans another ref or other variables. The form is made from the module as it is at that ref. */
@PageController
@RequestMapping(Seat.PATH + "/capsules/{id}/update")
class UpdatePages {
    private static final String TEMPLATE = "console/install/update";

    private final Capsules capsules;
    private final Sources sources;
    private final InstallConfigs configs;
    private final Inspections inspections;
    private final PlanRequests requests;
    private final Console console;

    UpdatePages(
            Capsules capsules,
            Sources sources,
            InstallConfigs configs,
            Inspections inspections,
            PlanRequests requests,
            Console console) {
        this.capsules = capsules;
        this.sources = sources;
        this.configs = configs;
        this.inspections = inspections;
        this.requests = requests;
        this.console = console;
    }

    @PostMapping
    ModelAndView inspect(Seat seat, @PathVariable CapsuleId id) {
        Origin origin = seat.capsule(capsules, id).origin();
        return console.goOn(seat, "/capsules/" + id, () -> {
            GitRef ref = ref(seat);
            var source = new PastedSource(
                    sources.get(seat.caller(), origin.sourceId()).url(),
                    ref == null ? origin.ref() : ref,
                    origin.path(),
                    origin.pathChosen());
            return "/capsules/" + id + "/update/" + inspections.request(seat.caller(), seat.workspaceId(), source);
        });
    }

    @GetMapping("/{inspection}")
    ModelAndView form(Seat seat, @PathVariable CapsuleId id, @PathVariable InspectionId inspection)
            throws InterruptedException {
        return console.show(
                seat,
                TEMPLATE,
                parameters(seat, id, inspections.get(seat.caller(), inspection, InstallPages.PATIENCE)));
    }

    @PostMapping("/{inspection}")
    ModelAndView plan(Seat seat, @PathVariable CapsuleId id, @PathVariable InspectionId inspection)
            throws InterruptedException {
        Inspection module = inspections.get(seat.caller(), inspection, Duration.ZERO);
        try {
            Run plan = requests.update(
                    seat.caller(),
                    id,
                    ref(seat),
                    SettingsPatch.NONE,
                    VariableField.read(module.report(), seat.request()));
            return Pages.seeOther(seat.url("/runs/" + plan.id()));
        } catch (SepiaException refusal) {
            return console.showAgain(seat, refusal, TEMPLATE, parameters(seat, id, module));
        }
    }

    private Map<String, ?> parameters(Seat seat, CapsuleId id, Inspection inspection) {
        Capsule capsule = seat.capsule(capsules, id);
        return Map.of(
                "capsule", capsule,
                "inspection", inspection,
                "present", configs.get(seat.caller(), capsule.installConfigId()).variableNames());
    }

    private static @Nullable GitRef ref(Seat seat) {
        String typed = seat.field("ref");
        return typed == null ? null : GitRef.parse(typed);
    }
}
