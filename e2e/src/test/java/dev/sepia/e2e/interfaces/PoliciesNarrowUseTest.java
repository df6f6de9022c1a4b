package dev.sepia.e2e.interfaces;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.OAuthApp;
import dev.sepia.e2e.stack.Team;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** An Interface's policy is asked at each use, and can only take away what a binding gives. */
class PoliciesNarrowUseTest {
    private final Team team = DevStack.shared().newTeam();
    private final Team member = team.join("member");
    private final Declaring declaring = new Declaring(team);
    private final String policy = team.path() + "/interface-policies/staff";

    @Test
    void aChangeOfPolicyOrOfRoleHoldsFromTheNextRequest() {
        String target = declare("notes", Map.of("policyRef", "Staff"));
        put(
                "principal.role == 'admin' && permission == 'notes.read' && interface.name == 'notes' && now.getFullYear('UTC') > 2000");
        assertRefused(target, "Ask for the admin role.");

        team.api()
                .patch(team.path() + "/members/" + member.principalId(), Map.of("role", "admin"))
                .ok();
        assertThat(usable("")).containsExactly("notes");
        member.api().get(target + "?permission=notes.read").ok();

        put("principal.id != '" + member.principalId() + "'");
        assertRefused(target, "The policy staff refuses this use.");
    }

    @Test
    void aPolicyThatIsMissingOrCannotBeEvaluatedAdmitsNobody() {
        String target = declare("notes", Map.of("policyRef", "staff"));
        Team elsewhere = DevStack.shared().newTeam();
        elsewhere
                .api()
                .put(elsewhere.path() + "/interface-policies/staff", Map.of("expression", "true"))
                .ok();
        assertRefused(target, "has no policy staff");

        put("interface.labels.team == 'docs'");
        assertRefused(target, "cannot be evaluated");

        put("true");
        assertThat(usable("")).containsExactly("notes");
        team.api().delete(policy).ok();
        assertRefused(target, "has no policy staff");
    }

    @Test
    void aPolicyGrantsNothingAndOnlyAdminsWriteOne() {
        put("true");
        declaring.literal("unbound", "notes", "1", "{}", Map.of(), Map.of("policyRef", "staff"));

        assertThat(usable("")).isEmpty();
        member.api().put(policy, Map.of("expression", "true")).refused(403);
        assertThat(team.api().put(policy, Map.of("expression", "caller.role")).refused(400))
                .contains("caller");
        assertThat(member.api().list(team.path() + "/interface-policies", "policies"))
                .hasSize(1);
    }

    @Test
    void anAdminsAppChangesNeitherAPolicyNorAnInterfaceNorABinding() {
        put("false");
        String target = declaring.literal("guarded", "notes", "1", "{}", Map.of(), Map.of("policyRef", "staff"));
        Team admin = team.join("admin");
        OAuthApp client = OAuthApp.registered(team.operator());
        Api app = client.api(client.signIn(
                Browser.signedInAs(admin), Map.of("scope", OAuthApp.APP_SCOPES, "workspace_id", team.workspaceId())));
        var acting = new Declaring(new Team(app, team.workspaceId(), admin.principalId(), team.operator()));

        assertThat(List.of(
                        app.put(policy, Map.of("expression", "true")),
                        app.delete(policy),
                        app.delete(target),
                        acting.grant(target, "Role", "viewer", "notes.read", "none")))
                .allSatisfy(reply -> assertThat(reply.refused(403)).contains("An app's token cannot change"));
    }

    @Test
    void whatAPolicyRefusesDoesNotShortenAPage() {
        for (String name : List.of("a", "b", "c", "d", "e", "f", "g")) {
            declare(name, name.matches("[dg]") ? Map.of() : Map.of("policyRef", "staff"));
        }

        assertThat(member.api()
                        .get("/interfaces?permission=notes.read&limit=2&workspaceId=" + team.workspaceId())
                        .ok("interfaces"))
                .hasSize(2);
        assertThat(usable("&limit=1")).containsExactly("d", "g");
    }

    @CanIgnoreReturnValue
    private String declare(String name, Map<String, String> access) {
        String target = declaring.literal(name, "notes", "1", "{}", Map.of(), access);
        declaring.grantToAll(target, "notes.read");
        return target;
    }

    private void put(String expression) {
        team.api()
                .put(policy, Map.of("expression", expression, "message", "Ask for the admin role."))
                .ok();
    }

    private List<String> usable(String query) {
        return new Declaring(member)
                .list("&permission=notes.read" + query).stream()
                        .map(Declaring::name)
                        .toList();
    }

    private void assertRefused(String target, String reason) {
        assertThat(usable("")).isEmpty();
        member.api().get(target + "?permission=notes.read").refused(404);
        member.api().get(target + "/bindings?permission=notes.read").refused(404);
        JsonNode failure =
                member.api().get(target + "/explain?permission=notes.read").ok("firstFailure");
        assertThat(failure.get("name").asString()).isEqualTo("policy");
        assertThat(failure.get("detail").asString()).contains(reason);
    }
}
