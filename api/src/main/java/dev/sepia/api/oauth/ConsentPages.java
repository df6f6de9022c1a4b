package dev.sepia.api.oauth;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.api.page.PageController;
import dev.sepia.api.page.Pages;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Principals;
import dev.sepia.core.access.Workspace;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.access.Workspaces;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.oauth.Consents;
import dev.sepia.core.oauth.GrantTokens;
import dev.sepia.core.oauth.Scopes;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Asks a person whether a client may act for them. The answer goes to the authorization endpoint. */
@PageController
class ConsentPages {
    static final String PATH = "/oauth/consent";

    private static final Map<String, String> MEANINGS = Map.of(
            Scopes.OPENID, "Recognise you when you come back",
            Scopes.PROFILE, "See your name",
            Scopes.EMAIL, "See your email address",
            Scopes.OFFLINE_ACCESS, "Stay connected until you disconnect it",
            Scopes.CAPSULES_READ, "Read what the Workspace has installed, and use the Interfaces that are granted",
            Scopes.CAPSULES_WRITE, "Install, approve, change and destroy Capsules, as far as your role allows",
            Scopes.MCP_INVOKE, "Call the tools that you may use, in your name",
            Scopes.ADMIN, "Do everything that you can do, in all of your Workspaces");

    private final GrantTokens tokens;
    private final Consents consents;
    private final Principals principals;
    private final Workspaces workspaces;
    private final Pages pages;

    ConsentPages(GrantTokens tokens, Consents consents, Principals principals, Workspaces workspaces, Pages pages) {
        this.tokens = tokens;
        this.consents = consents;
        this.principals = principals;
        this.workspaces = workspaces;
        this.pages = pages;
    }

    @GetMapping(PATH)
    ModelAndView ask(Caller caller, @RequestParam String state) {
        Consents.Question question = tokens.find(state, GrantTokens.Kind.CONSENT)
                .map(found -> consents.question(caller, found.grant().id()))
                .orElseThrow(
                        () -> ErrorCode.NOT_FOUND.exception("This request has expired. Start again from the app."));
        WorkspaceId fixed = question.grant().workspaceId();
        List<Workspace> choices = fixed == null ? workspaces.all(caller) : List.of(workspaces.get(caller, fixed));
        String destination = requireNonNullElse(
                question.grant().request().redirectUri(),
                question.client().redirectUris().getFirst());
        return pages.show(
                "oauth/consent",
                Map.of(
                        "client", question.client(),
                        "grant", question.grant(),
                        "state", state,
                        "person", principals.get(caller, caller.principalId()).name(),
                        "meanings",
                                question.grant().scopes().stream()
                                        .map(MEANINGS::get)
                                        .toList(),
                        "workspaces", choices,
                        "destination", destination));
    }
}
