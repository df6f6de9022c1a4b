package dev.sepia.api.console.settings;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PersonalTokenId;
import dev.sepia.core.access.PersonalTokens;
import dev.sepia.core.access.Scope;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.storage.PageRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@PageController
@RequestMapping(Seat.PATH + "/settings/tokens")
class TokenPages {
    private static final String TEMPLATE = "console/settings/tokens";

    private final PersonalTokens tokens;
    private final Console console;

    TokenPages(PersonalTokens tokens, Console console) {
        this.tokens = tokens;
        this.console = console;
    }

    @GetMapping
    ModelAndView list(Seat seat, PageRequest page) {
        return console.show(seat, TEMPLATE, Map.of("page", tokens.list(seat.caller(), page)));
    }

    /** With 0 {@code days}, the token does not expire. */
    @PostMapping
    ModelAndView issue(
            Seat seat,
            PageRequest page,
            @RequestParam String name,
            @RequestParam Scope scope,
            @RequestParam short days) {
        Caller caller = seat.caller();
        try {
            Instant expiry = days == 0 ? null : Instant.now().plus(Duration.ofDays(days));
            String secret = tokens.issue(caller, caller.principalId(), name, scope, expiry)
                    .secret();
            return console.show(seat, TEMPLATE, Map.of("page", tokens.list(caller, page), "secret", secret));
        } catch (SepiaException refusal) {
            return console.showAgain(seat, refusal, TEMPLATE, Map.of("page", tokens.list(caller, page)));
        }
    }

    @PostMapping("/{id}/revoke")
    ModelAndView revoke(Seat seat, @PathVariable PersonalTokenId id) {
        return console.attempt(
                seat,
                "/settings/tokens",
                "Revoked. The token no longer works.",
                () -> tokens.revoke(seat.caller(), id));
    }
}
