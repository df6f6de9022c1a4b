package dev.sepia.api.console.install;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.api.page.Pages;
import dev.sepia.core.access.Action;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.credential.BoundInstalls;
import dev.sepia.core.credential.ProviderBinding;
import dev.sepia.core.credential.ProviderConnection;
import dev.sepia.core.credential.ProviderConnectionId;
import dev.sepia.core.credential.ProviderConnections;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.inspection.Inspection;
import dev.sepia.core.inspection.InspectionId;
import dev.sepia.core.inspection.Inspections;
import dev.sepia.core.run.Run;
import dev.sepia.core.source.PastedSource;
import dev.sepia.core.source.Sources;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Installing takes two forms: where the module is, and then what it asks for. */
@PageController
@RequestMapping(Seat.PATH + "/install")
class InstallPages {
    /** Most inspections end sooner, and their page never has to say that it is waiting. */
    static final Duration PATIENCE = Duration.ofSeconds(3);

    private static final String SOURCE = "console/install/source";
    private static final String MODULE = "console/install/module";

    private final Inspections inspections;
    private final Sources sources;
    private final BoundInstalls installs;
    private final ProviderConnections credentials;
    private final Console console;

    InstallPages(
            Inspections inspections,
            Sources sources,
            BoundInstalls installs,
            ProviderConnections credentials,
            Console console) {
        this.inspections = inspections;
        this.sources = sources;
        this.installs = installs;
        this.credentials = credentials;
        this.console = console;
    }

    @GetMapping
    ModelAndView source(Seat seat) {
        seat.caller().require(Action.PLAN, seat.workspaceId());
        return console.show(seat, SOURCE, Map.of());
    }

    @PostMapping
    ModelAndView inspect(Seat seat, @RequestParam String url) {
        try {
            PastedSource source = PastedSource.parse(url, seat.field("ref"), seat.field("path"));
            return Pages.seeOther(
                    seat.url("/install/" + inspections.request(seat.caller(), seat.workspaceId(), source)));
        } catch (SepiaException refusal) {
            return console.showAgain(seat, refusal, SOURCE, Map.of());
        }
    }

    @GetMapping("/{id}")
    ModelAndView module(Seat seat, @PathVariable InspectionId id) throws InterruptedException {
        InstallForm form = form(seat, id);
        return console.show(seat, form.inspection().report() == null ? SOURCE : MODULE, parameters(seat, form));
    }

    /** Asked by a page that waits for the inspection. */
    @GetMapping("/{id}/news")
    ModelAndView news(Seat seat, @PathVariable InspectionId id) throws InterruptedException {
        boolean running = inspections.get(seat.caller(), id, PATIENCE).status() == Inspection.Status.RUNNING;
        return running ? Pages.nothingNew() : Pages.reload();
    }

    @PostMapping("/{id}")
    ModelAndView install(
            Seat seat,
            @PathVariable InspectionId id,
            @RequestParam(required = false) @Nullable RunnerProfile runnerProfile,
            @RequestParam(name = "credential", defaultValue = "") List<ProviderConnectionId> chosen)
            throws InterruptedException {
        InstallForm form = form(seat, id);
        List<ProviderBinding> bindings = chosen.stream()
                .map(credential -> new ProviderBinding(null, credential))
                .toList();
        try {
            Run plan = installs.install(
                    seat.caller(),
                    seat.workspaceId(),
                    form.request(runnerProfile),
                    new BoundInstalls.Credentials(bindings, null));
            return Pages.seeOther(seat.url("/runs/" + plan.id()));
        } catch (SepiaException refusal) {
            return console.showAgain(
                    seat, refusal, form.inspection().report() == null ? SOURCE : MODULE, parameters(seat, form));
        }
    }

    private InstallForm form(Seat seat, InspectionId id) throws InterruptedException {
        Inspection inspection = inspections.get(seat.caller(), id, PATIENCE);
        seat.requireHere(inspection.workspaceId());
        return new InstallForm(
                seat, sources.get(seat.caller(), inspection.origin().sourceId()).url(), inspection);
    }

    private Map<String, ?> parameters(Seat seat, InstallForm form) {
        Page<ProviderConnection> usable = seat.may(Action.ADMINISTER)
                ? credentials.list(
                        seat.caller(), seat.workspaceId(), true, new PageRequest(PageRequest.MAXIMUM_LIMIT, null))
                : new Page<>(List.of(), null);
        return Map.of(
                "inspection", form.inspection(),
                "url", form.url().value(),
                "name", form.suggestedName(),
                "credentials", usable);
    }
}
