package dev.sepia.e2e.interfaces;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Each way in which access fails closed has a reason, and {@code sepia why} gives the first with its remedy. */
class AskingWhyTest {
    private final Team team = DevStack.shared().newTeam();
    private final Declaring declaring = new Declaring(team);
    private final Cli cli = new Cli(team);

    @Test
    void followingEachRemedyLeadsFromACapsuleThatWasNeverAppliedToAccess() {
        Team member = team.join("member");
        RunJson plan = team.planInstall(
                "notes",
                Modules.of("output \"url\" { value = \"https://notes.example.test/mcp\" }")
                        .url());
        ObjectNode spec = Declaring.toolsSpec(plan.capsuleId(), "2024-11-05");
        spec.withObject("/inputs/endpoint").put("outputName", "mcp_url");
        String target = declaring.create("tools", spec);
        assertStopsAt("capsule", "has not been applied yet. Approve and apply its plan.");

        RunJson apply = team.apply(plan).isComplete();
        assertStopsAt("inputs", "the Output mcp_url of notes, which does not exist");

        spec.withObject("/inputs/endpoint").put("outputName", "url");
        declaring.edit(target, spec);
        assertStopsAt("interface", "The version of mcp.server must be 2025-11-25 or 2026-07-28.");

        declaring.edit(target, spec.put("version", "2025-11-25"));
        assertStopsAt("binding", "An admin can grant one.");

        assertThat(cli.run("interfaces", "grant", "tools", "--role", "member", "--delivery", "workload_token")
                        .err())
                .contains("must be none or oauth2");
        cli.ok("interfaces", "grant", "tools", "--role", "member", "--permission", "mcp.read");
        assertStopsAt("permission", "grants mcp.invoke");

        cli.ok("interfaces", "grant", "tools", "--principal", "member");
        declaring.edit(target, spec.put("version", "2026-07-28"));
        assertStopsAt("ready", "Revoke it and grant it again.");

        assertThat(cli.ok("interfaces", "revoke", "tools", "--principal", "member"))
                .contains("Still bound");
        cli.ok("interfaces", "revoke", "tools", "--role", "member");
        assertStopsAt("binding", "An admin revoked it.");

        cli.ok("interfaces", "grant", "tools", "--principal", "member");
        assertThat(new Cli(member).ok("why", "tools"))
                .containsSubsequence(
                        "capsule",
                        "notes",
                        "inputs",
                        "the Output url of " + apply.id(),
                        "interface",
                        "member",
                        "binding",
                        "ready")
                .contains("You may use tools (mcp.invoke).");

        team.api().delete(team.path() + "/members/" + member.principalId()).ok();
        assertThat(cli.run("why", "tools", "--principal", member.principalId()).exits(1))
                .contains("Not a member");
    }

    @Test
    void aNameThatTwoMembersShareIdentifiesNeither() {
        String target = declaring.literal("notes", "notes", "1", "{}", Map.of(), Map.of());
        Team one = team.join("member");
        Team other = team.join("member");

        Cli.Result refused =
                cli.run("interfaces", "grant", "notes", "--principal", "member", "--permission", "notes.read");

        refused.exits(2);
        assertThat(refused.err()).contains("Several members", one.principalId(), other.principalId());
        assertThat(team.api().list(target + "/bindings", "bindings")).isEmpty();
    }

    private void assertStopsAt(String check, String remedy) {
        JsonNode explanation = Json.MAPPER.readTree(
                cli.run("why", "tools", "--principal", "member", "--json").exits(1));
        assertThat(explanation.at("/firstFailure/name").asString()).isEqualTo(check);
        assertThat(explanation.at("/firstFailure/detail").asString()).contains(remedy);
        assertThat(declaring.list("&permission=mcp.invoke")).isEmpty();
    }
}
