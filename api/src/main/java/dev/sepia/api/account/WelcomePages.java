package dev.sepia.api.account;

import dev.sepia.api.page.PageController;
import dev.sepia.api.page.Pages;
import dev.sepia.api.security.BrowserSessions;
import dev.sepia.api.security.CallerAuthentication;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.account.Accounts;
import dev.sepia.core.account.Arrivals;
import dev.sepia.core.account.Link;
import dev.sepia.core.account.OneTimeLinks;
import dev.sepia.core.account.ProviderSettings;
import dev.sepia.core.error.SepiaException;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Where every one-time link leads. The page offers the one way on that fits the link and the visitor. */
@PageController
@RequestMapping(OneTimeLinks.PAGE)
public class WelcomePages {
    private static final String TEMPLATE = "account/welcome";

    private final Arrivals arrivals;
    private final Accounts accounts;
    private final ProviderSettings provider;
    private final BrowserSessions sessions;
    private final Pages pages;

    WelcomePages(
            Arrivals arrivals, Accounts accounts, ProviderSettings provider, BrowserSessions sessions, Pages pages) {
        this.arrivals = arrivals;
        this.accounts = accounts;
        this.provider = provider;
        this.sessions = sessions;
        this.pages = pages;
    }

    public enum Way {
        ACCEPT,
        PROVIDER,
        SIGN_IN_FIRST,
        PASSWORD
    }

    @GetMapping
    ModelAndView welcome(HttpServletRequest request, @RequestParam String code) {
        Arrivals.Welcome welcome = arrivals.preview(code);
        Way way = way(welcome, request);
        if (way == Way.SIGN_IN_FIRST) {
            sessions.returnHere(request);
        }
        return pages.show(
                TEMPLATE, Map.of("welcome", welcome, "way", way, "code", code, "name", "", "email", welcome.email()));
    }

    @PostMapping("/accept")
    ModelAndView accept(HttpServletRequest request, @RequestParam String code) {
        Optional<Caller> visitor = CallerAuthentication.visitorOf(request);
        PrincipalId person = arrivals.accept(code, visitor.orElse(null));
        boolean signedIn =
                visitor.filter(caller -> caller.principalId().equals(person)).isPresent();
        return Pages.seeOther(signedIn ? "/" : sessions.begin(request, person));
    }

    @PostMapping("/provider")
    ModelAndView goToProvider(HttpServletRequest request, @RequestParam String code) {
        sessions.keep(request, ProviderSignIn.PENDING_LINK, code);
        return Pages.seeOther(ProviderSignIn.START);
    }

    @PostMapping("/password")
    ModelAndView choosePassword(
            HttpServletRequest request,
            @RequestParam String code,
            @RequestParam String name,
            @RequestParam String email,
            @RequestParam String password) {
        Arrivals.Welcome welcome = arrivals.preview(code);
        try {
            return Pages.seeOther(sessions.begin(request, arrivals.choosePassword(code, name, email, password)));
        } catch (SepiaException refusal) {
            var typed = Map.of("welcome", welcome, "way", Way.PASSWORD, "code", code, "name", name, "email", email);
            return pages.showAgain(request, refusal, TEMPLATE, typed);
        }
    }

    private Way way(Arrivals.Welcome welcome, HttpServletRequest request) {
        boolean invitation = welcome.link().purpose() == Link.Purpose.INVITATION;
        boolean signedInAsInvited = CallerAuthentication.visitorOf(request)
                .flatMap(visitor -> accounts.find(visitor.principalId()))
                .filter(account -> account.email().equals(welcome.email()))
                .isPresent();
        if (welcome.link().purpose() == Link.Purpose.SIGN_IN || (invitation && signedInAsInvited)) {
            return Way.ACCEPT;
        }
        if (provider.isConfigured()) {
            return Way.PROVIDER;
        }
        return invitation && welcome.hasAccount() ? Way.SIGN_IN_FIRST : Way.PASSWORD;
    }
}
