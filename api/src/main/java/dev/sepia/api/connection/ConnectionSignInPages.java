package dev.sepia.api.connection;

import dev.sepia.api.page.PageController;
import dev.sepia.api.page.Pages;
import dev.sepia.api.security.BrowserSessions;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Workspaces;
import dev.sepia.core.json.Json;
import dev.sepia.gateway.connection.Connection;
import dev.sepia.gateway.connection.ConnectionChecks;
import dev.sepia.gateway.connection.ConnectionId;
import dev.sepia.gateway.connection.ConnectionSignIns;
import dev.sepia.gateway.connection.oauth.ClientRegistrations;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Takes a person to a Connection's authorization server, and receives them back. */
@PageController
class ConnectionSignInPages {
    private static final String PAGE = "/connections/{id}/sign-in";
    private static final String PENDING = "connection sign-in";

    private final ConnectionSignIns signIns;
    private final ConnectionChecks checks;
    private final BrowserSessions sessions;
    private final Workspaces workspaces;
    private final Pages pages;

    ConnectionSignInPages(
            ConnectionSignIns signIns,
            ConnectionChecks checks,
            BrowserSessions sessions,
            Workspaces workspaces,
            Pages pages) {
        this.workspaces = workspaces;
        this.signIns = signIns;
        this.checks = checks;
        this.sessions = sessions;
        this.pages = pages;
    }

    @GetMapping(PAGE)
    ModelAndView ask(Caller caller, @PathVariable ConnectionId id) {
        Connection connection = signIns.open(caller, id);
        return pages.show(
                "connection/signIn",
                Map.of("connection", connection, "workspace", workspaces.get(caller, connection.workspaceId())));
    }

    @PostMapping(PAGE)
    ModelAndView begin(Caller caller, @PathVariable ConnectionId id, HttpServletRequest request) {
        ConnectionSignIns.Pending pending = signIns.begin(caller, id);
        sessions.keep(request, PENDING, Json.MAPPER.writeValueAsString(pending));
        return Pages.seeOther(pending.location().toASCIIString());
    }

    @GetMapping(ClientRegistrations.CALLBACKS + "{key}")
    ModelAndView finish(Caller caller, @RequestParam MultiValueMap<String, String> answer, HttpServletRequest request) {
        var pending = sessions.take(request, PENDING)
                .map(json -> Json.MAPPER.readValue(json, ConnectionSignIns.Pending.class));
        Connection connection = signIns.finish(caller, pending, request.getRequestURI(), answer);
        // The tools that this person is shown go up for review at once.
        var _ = checks.check(caller, connection);
        signIns.requireSignedIn(caller, connection.id());
        return Pages.seeOther(connection.signInPath());
    }
}
