package dev.sepia.api.account;

import dev.sepia.api.page.PageController;
import dev.sepia.api.page.Pages;
import dev.sepia.api.security.BrowserSessions;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Principals;
import dev.sepia.core.access.Workspaces;
import dev.sepia.core.account.Account;
import dev.sepia.core.account.Accounts;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.oauth.Consents;
import dev.sepia.core.oauth.GrantId;
import dev.sepia.core.storage.PageRequest;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@PageController
class AccountPages {
    private static final String PATH = "/account";
    private static final String TEMPLATE = "account/account";

    private final Principals principals;
    private final Accounts accounts;
    private final Workspaces workspaces;
    private final Consents consents;
    private final BrowserSessions sessions;
    private final Pages pages;

    AccountPages(
            Principals principals,
            Accounts accounts,
            Workspaces workspaces,
            Consents consents,
            BrowserSessions sessions,
            Pages pages) {
        this.principals = principals;
        this.accounts = accounts;
        this.workspaces = workspaces;
        this.consents = consents;
        this.sessions = sessions;
        this.pages = pages;
    }

    @GetMapping(PATH)
    ModelAndView account(Caller caller, PageRequest page) {
        return pages.show(TEMPLATE, parameters(caller, page));
    }

    @PostMapping(PATH + "/password")
    ModelAndView changePassword(
            Caller caller,
            HttpServletRequest request,
            PageRequest page,
            @RequestParam String current,
            @RequestParam String password) {
        try {
            accounts.changePassword(caller, current, password, request.getRemoteAddr());
            return Pages.seeOther(sessions.begin(request, caller.principalId()));
        } catch (SepiaException refusal) {
            return pages.showAgain(request, refusal, TEMPLATE, parameters(caller, page));
        }
    }

    @PostMapping(PATH + "/grants/{id}/revoke")
    ModelAndView revokeGrant(Caller caller, @PathVariable GrantId id) {
        consents.revoke(caller, id);
        return Pages.seeOther(PATH);
    }

    private Map<String, ?> parameters(Caller caller, PageRequest page) {
        Optional<Account> account = accounts.find(caller.principalId());
        return Map.of(
                "caller", caller,
                "name", principals.get(caller, caller.principalId()).name(),
                "email", account.map(Account::email).orElse(""),
                "hasPassword", account.map(Account::passwordHash).isPresent(),
                "workspaces", workspaces.all(caller),
                "grants", consents.list(caller, page));
    }
}
