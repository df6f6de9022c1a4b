package dev.sepia.e2e.identity;

import com.google.common.base.Suppliers;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.Scope;
import dev.sepia.e2e.identity.Visitor.Kind;
import dev.sepia.e2e.ownership.Protected;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.OAuthApp;
import dev.sepia.e2e.stack.Team;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Every role with every kind of credential, and those who should find the Workspace closed. */
final class Visitors {
    final List<Visitor> all = new ArrayList<>();
    final List<Browser> outsiders = new ArrayList<>();
    final Browser owner;

    /** An outsider who owns this other Workspace. */
    final Browser neighbour;

    final Team neighbours;

    private final Team team;
    private final OAuthApp app;
    private final Protected control;

    Visitors(Team team) {
        this.team = team;
        app = OAuthApp.registered(team.operator());
        control = Protected.declare(team, "control", team.api().url() + "/mcp/operator-control/v1");
        control.grant("Role", "viewer");
        control.awaitReady();

        add("nobody", Kind.NONE, null, Scope.ADMIN, team.api().as(""));
        List.of(Role.VIEWER, Role.MEMBER, Role.ADMIN).forEach(role -> addMember(team.join(role.wireName()), role));
        Team owning = team.join("owner");
        owner = addMember(owning, Role.OWNER);
        var command = new OAuthApp(team.api().url(), "sepia-cli", null, "http://127.0.0.1/callback");
        add(
                "owner-logging-in",
                Kind.PERSONAL,
                Role.OWNER,
                Scope.ADMIN,
                command.api(command.signIn(owner, Map.of("scope", "admin"))));
        addAnAppOfAnotherWorkspace(owning);
        addRemovedOwner();
        neighbours = Team.create(team.operator());
        neighbour = addOperatorOf(neighbours);
    }

    /** The person's browser. */
    private Browser addMember(Team member, Role role) {
        String name = role.wireName();
        Browser browser = Browser.signedInAs(member);
        for (Scope scope : Scope.values()) {
            add(name, Kind.PERSONAL, role, scope, personal(member, scope));
        }
        add(name, Kind.APP, role, Scope.READ, delegated(browser, team, "capsules:read"));
        add(name, Kind.APP, role, Scope.WRITE, delegated(browser, team, "capsules:write"));
        add(name, Kind.GATEWAY, role, Scope.WRITE, forTheGateway(browser));
        add(name, Kind.COOKIE, role, Scope.ADMIN, team.api().as("").withHeader("Cookie", browser.cookie()));
        Supplier<Api> exchanged = Suppliers.memoizeWithExpiration(() -> exchanged(member), Duration.ofSeconds(20));
        all.add(new Visitor(name, Kind.INTERFACE, role, Scope.ADMIN, false, exchanged));
        return browser;
    }

    private void addAnAppOfAnotherWorkspace(Team member) {
        Team other = Team.create(team.operator());
        other.api()
                .post(other.path() + "/members", Map.of("subject", member.principalId(), "role", "owner"))
                .ok();
        add("owner-elsewhere", Kind.APP, null, Scope.WRITE, delegated(owner, other, "capsules:write"));
    }

    private void addRemovedOwner() {
        Team removed = team.join("owner");
        Browser browser = Browser.signedInAs(removed);
        add("removed", Kind.PERSONAL, null, Scope.ADMIN, removed.api());
        add("removed-app", Kind.NONE, null, Scope.WRITE, delegated(browser, team, "capsules:write"));
        add("removed-gateway", Kind.NONE, null, Scope.WRITE, forTheGateway(browser));
        add("removed-interface", Kind.NONE, null, Scope.ADMIN, exchanged(removed));
        team.api().delete(team.path() + "/members/" + removed.principalId()).ok();
        outsiders.add(browser);
    }

    private Browser addOperatorOf(Team other) {
        Team operator = other.join("owner");
        team.operator()
                .patch("/principals/" + operator.principalId(), Map.of("operator", true))
                .ok();
        for (Scope scope : List.of(Scope.WRITE, Scope.ADMIN)) {
            Api api = personal(operator, scope);
            all.add(new Visitor("operator", Kind.PERSONAL, null, scope, true, () -> api));
        }
        Browser browser = Browser.signedInAs(operator);
        add("operator", Kind.APP, null, Scope.WRITE, delegated(browser, other, "capsules:write"));
        outsiders.add(browser);
        return browser;
    }

    void add(String name, Kind kind, Role role, Scope scope, Api api) {
        all.add(new Visitor(name, kind, role, scope, false, () -> api));
    }

    private static Api personal(Team member, Scope scope) {
        var request = Map.of("name", "visit", "scope", scope.wireName());
        return member.api()
                .as(member.api().post("/tokens", request).ok("secret").asString());
    }

    private Api delegated(Browser person, Team workspace, String scope) {
        return app.api(app.signIn(person, Map.of("scope", "openid " + scope, "workspace_id", workspace.workspaceId())));
    }

    private Api forTheGateway(Browser person) {
        OAuthApp agent = OAuthApp.selfRegistered(team.api().url());
        return agent.api(agent.signIn(person, Map.of("resource", team.api().url() + "/mcp" + team.path())));
    }

    private Api exchanged(Team member) {
        return member.api().as(control.as(member).token());
    }
}
