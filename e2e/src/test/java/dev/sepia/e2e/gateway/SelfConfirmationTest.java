package dev.sepia.e2e.gateway;

import static dev.sepia.e2e.gateway.Agent.confirmationOf;
import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** An agent that was given an admin's token still cannot stand in for the person who confirms that token's calls. */
class SelfConfirmationTest extends GatewayStory {
    private ScriptedServer server;
    private Team robot;
    private String id;

    @BeforeEach
    void askForADestructiveCall() throws IOException {
        server = server();
        server.tools.add(ScriptedServer.tool("erase", ",'annotations':{'destructiveHint':true}"));
        offer("notes", server.endpoint());
        robot = team.join("admin");
        id = confirmationOf(Agent.of(robot).call("notes__erase"));
    }

    @Test
    void notWithATokenThatItIssues() {
        Api child = tokenFor(robot.principalId(), robot.api());
        Api grandchild = tokenFor(robot.principalId(), child);

        assertThat(child.post(approval()).refused(403)).contains("came from the credential");
        assertThat(grandchild.post(approval()).refused(403)).contains("came from the credential");
        assertStillWaits();
    }

    @Test
    void notAsSomeoneWhomItInvites() {
        Browser browser = inviteAndFollowTheLink();
        String invited = team.api().list(team.path() + "/members", "members").stream()
                .map(member -> member.get("subject").asString())
                .filter(member -> !member.equals(team.principalId()) && !member.equals(robot.principalId()))
                .findFirst()
                .orElseThrow();

        assertThat(browser.open(team.page("/inbox/calls/" + id)).ok().text())
                .contains("came from the credential")
                .doesNotContain("Confirm this call");
        assertThat(tokenFor(invited, team.operator()).post(approval()).refused(403))
                .contains("came from the credential");
        assertStillWaits();
    }

    /** The limit that the security model names: to Sepia this is a person who confirms their own agent's call. */
    @Test
    void butSomeoneWhomItInvitesCanConfirmACallOfTheirOwn() {
        Browser invited = inviteAndFollowTheLink();
        Agent caller = new Agent(team.tokenFromConsole(invited), agent.path());

        invited.open(team.page("/inbox/calls/" + confirmationOf(caller.call("notes__erase"))))
                .press("Confirm this call")
                .ok();
        caller.call("notes__erase");

        assertThat(server.calls).hasSize(1);
    }

    @Test
    void notThroughTheControlMcp() {
        String control = declare("control", team.api().url() + "/mcp/operator-control/v1");
        grant(control, "Role", "viewer", "oauth2");
        Agent caller = Agent.of(robot);
        await().until(() -> caller.names().contains("control__takosumi_run_approve"));

        String arguments = "{'runId':'" + id + "'}";
        String second = confirmationOf(caller.call("control__takosumi_run_approve", arguments));
        team.joinInPerson().api().post("/confirmations/" + second + "/approve").ok();
        JsonNode result = caller.call("control__takosumi_run_approve", arguments);
        assertThat(result.at("/result/structuredContent/status").asInt()).isIn(400, 403);

        String exchanged = robot.api()
                .post("/interfaces/" + control + "/token", Map.of("permission", "mcp.invoke"))
                .ok("access_token")
                .asString();
        robot.api().as(exchanged).post(approval()).refused(401);
        assertThat(caller.names()).noneMatch(name -> name.contains("confirm"));
        assertStillWaits();
    }

    @Test
    void notByCallingWithATokenThatItIssues() {
        Team admin = team.joinInPerson();
        Api own = admin.api();
        Api child = tokenFor(admin.principalId(), own);
        Api grandchild = tokenFor(admin.principalId(), child);
        Agent caller = new Agent(grandchild, agent.path());
        String waiting = confirmationOf(caller.call("notes__erase"));

        for (Api relative :
                List.of(child, own, tokenFor(admin.principalId(), own), tokenFor(admin.principalId(), child))) {
            assertThat(relative.post("/confirmations/" + waiting + "/approve").refused(403))
                    .contains("count as one");
        }
        assertThat(confirmationOf(caller.call("notes__erase"))).isEqualTo(waiting);
        assertThat(server.calls).isEmpty();
    }

    @Test
    void notByCallingAsAnotherPrincipalIfItIsAnOperators() {
        assertThat(team.operator().post(approval()).refused(403)).contains("count as one");
        assertStillWaits();
    }

    @Test
    void butThePersonWhoGaveItItsTokenCanInTheConsole() {
        Browser person = Browser.signedInAs(team.join("member"));
        Agent caller = new Agent(team.tokenFromConsole(person), agent.path());
        String first = confirmationOf(caller.call("notes__erase"));
        person.open(team.page("/inbox/calls/" + first))
                .press("Confirm this call")
                .ok();
        caller.call("notes__erase");

        String second = confirmationOf(caller.call("notes__erase"));
        team.tokenFromConsole(person)
                .post("/confirmations/" + second + "/approve")
                .ok();
        caller.call("notes__erase");

        assertThat(server.calls).hasSize(2);
    }

    private Browser inviteAndFollowTheLink() {
        String link = robot.api()
                .post(team.path() + "/invitations", Map.of("email", Browser.emailOf(robot), "role", "admin"))
                .ok("url")
                .asString();
        var browser = new Browser(team.api().url());
        browser.open(link).press("Set up my account", Map.of("name", "Invited", "password", Browser.PASSWORD));
        return browser;
    }

    private String approval() {
        return "/confirmations/" + id + "/approve";
    }

    private void assertStillWaits() {
        assertThat(confirmationOf(Agent.of(robot).call("notes__erase"))).isEqualTo(id);
        assertThat(server.calls).isEmpty();
    }

    private static Api tokenFor(String principal, Api issuer) {
        return issuer.as(issuer.post("/tokens", Map.of("principalId", principal, "name", "more", "scope", "admin"))
                .ok("secret")
                .asString());
    }
}
