package dev.sepia.api.console.settings;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.core.access.Action;
import dev.sepia.core.credential.ProviderConnection;
import dev.sepia.core.credential.ProviderConnectionId;
import dev.sepia.core.credential.ProviderConnections;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.storage.PageRequest;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@PageController
@RequestMapping(Seat.PATH + "/settings/credentials")
class CredentialPages {
    private static final String LIST = "/settings/credentials";
    private static final String FORM = "console/settings/credential";

    private final ProviderConnections credentials;
    private final Console console;

    CredentialPages(ProviderConnections credentials, Console console) {
        this.credentials = credentials;
        this.console = console;
    }

    @GetMapping
    ModelAndView list(Seat seat, PageRequest page) {
        return console.show(
                seat,
                "console/settings/credentials",
                Map.of("page", credentials.list(seat.caller(), seat.workspaceId(), false, page)));
    }

    @GetMapping("/new/{kind}")
    ModelAndView askForNew(Seat seat, @PathVariable String kind) {
        seat.caller().require(Action.ADMINISTER, seat.workspaceId());
        return console.show(seat, FORM, Map.of("form", CredentialForm.named(kind)));
    }

    @PostMapping("/new/{kind}")
    ModelAndView store(
            Seat seat,
            @PathVariable String kind,
            @RequestParam String name,
            @RequestParam(defaultValue = "") String reach) {
        CredentialForm form = CredentialForm.named(kind);
        try {
            var request = new ProviderConnections.Request(
                    name, form.purpose(reach), null, form.material(seat.request()::getParameter));
            return console.done(
                    seat,
                    LIST,
                    "Stored "
                            + credentials
                                    .create(seat.caller(), seat.workspaceId(), request)
                                    .displayName() + ".");
        } catch (SepiaException refusal) {
            return console.showAgain(seat, refusal, FORM, Map.of("form", form));
        }
    }

    @GetMapping("/{id}/replace/{kind}")
    ModelAndView askForValues(Seat seat, @PathVariable ProviderConnectionId id, @PathVariable String kind) {
        seat.caller().require(Action.ADMINISTER, seat.workspaceId());
        return console.show(seat, FORM, Map.of("form", CredentialForm.named(kind), "stored", here(seat, id)));
    }

    @PostMapping("/{id}/replace/{kind}")
    ModelAndView replace(Seat seat, @PathVariable ProviderConnectionId id, @PathVariable String kind) {
        CredentialForm form = CredentialForm.named(kind);
        try {
            ProviderConnection replaced =
                    credentials.replace(seat.caller(), id, form.material(seat.request()::getParameter));
            return console.done(seat, LIST, "Replaced the values of " + replaced.displayName() + ".");
        } catch (SepiaException refusal) {
            return console.showAgain(seat, refusal, FORM, Map.of("form", form, "stored", here(seat, id)));
        }
    }

    @PostMapping("/{id}/revoke")
    ModelAndView revoke(Seat seat, @PathVariable ProviderConnectionId id) {
        return console.attempt(
                seat, LIST, "Revoked. Its values are deleted.", () -> credentials.revoke(seat.caller(), id));
    }

    private ProviderConnection here(Seat seat, ProviderConnectionId id) {
        ProviderConnection stored = credentials.get(seat.caller(), id);
        seat.requireHere(stored.workspaceId());
        return stored;
    }
}
