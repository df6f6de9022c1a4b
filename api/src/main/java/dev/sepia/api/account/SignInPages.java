package dev.sepia.api.account;

import dev.sepia.api.page.PageController;
import dev.sepia.api.page.Pages;
import dev.sepia.api.security.BrowserSecurity;
import dev.sepia.api.security.BrowserSessions;
import dev.sepia.core.account.Accounts;
import dev.sepia.core.account.ProviderSettings;
import dev.sepia.core.error.SepiaException;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@PageController
class SignInPages {
    private final Accounts accounts;
    private final ProviderSettings provider;
    private final BrowserSessions sessions;
    private final Pages pages;

    SignInPages(Accounts accounts, ProviderSettings provider, BrowserSessions sessions, Pages pages) {
        this.accounts = accounts;
        this.provider = provider;
        this.sessions = sessions;
        this.pages = pages;
    }

    @GetMapping(BrowserSecurity.SIGN_IN)
    ModelAndView form() {
        return pages.show("account/signIn", parameters(""));
    }

    @PostMapping(BrowserSecurity.SIGN_IN)
    ModelAndView signIn(HttpServletRequest request, @RequestParam String email, @RequestParam String password) {
        try {
            return Pages.seeOther(sessions.begin(request, accounts.signIn(email, password, request.getRemoteAddr())));
        } catch (SepiaException refusal) {
            return pages.showAgain(request, refusal, "account/signIn", parameters(email));
        }
    }

    @PostMapping("/sign-out")
    ModelAndView signOut(HttpServletRequest request) {
        sessions.end(request);
        return Pages.seeOther(BrowserSecurity.SIGN_IN);
    }

    private Map<String, ?> parameters(String email) {
        return Map.of("email", email, "providerLink", provider.isConfigured() ? ProviderSignIn.START : "");
    }
}
