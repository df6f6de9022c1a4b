package dev.sepia.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Running a Workspace from a terminal, with names and no ids. */
class DailyCommandsTest {
    private final Team team = DevStack.shared().newTeam();
    private final Cli sepia = new Cli(team);

    @Test
    void aPlanIsFoundReadAndApprovedByItsCapsulesName() {
        var member = new Cli(team.join("member"));
        assertThat(member.ok("status")).contains("member (member)", "Nothing awaits you.");
        member.run(
                        "install",
                        Modules.of("output \"greeting\" { value = \"hello\" }").url(),
                        "--name",
                        "hello")
                .exits(3);

        assertThat(sepia.ok("status")).containsPattern("Plans to approve.*\n +run_\\w+ +hello");
        assertThat(sepia.ok("runs", "show", "Hello")).contains("by member", "+ greeting");
        assertThat(sepia.run("approve", "hello").exits(3)).contains("+ greeting");
        assertThat(sepia.json("runs", "list", "--status", "waiting_approval").get("runs"))
                .hasSize(1);
        sepia.answering("y\n", "approve", "hello").exits(0);

        assertThat(sepia.json("runs", "list", "--status", "waiting_approval").get("runs"))
                .isEmpty();
        assertThat(sepia.run("runs", "list", "--status", "waiting").err()).contains("waiting_approval");
        assertThat(sepia.run("cancel", "hello").err()).contains("hello has no Run to stop");
        assertThat(sepia.ok("outputs", "hello", "greeting")).isEqualTo("hello\n");
        sepia.run("outputs", "hello", "farewell").exits(1);
        assertThat(sepia.ok("audit", "hello"))
                .contains("member\tcapsule.prepared", "run.approved", "state_version.recorded")
                .doesNotContain("workspace.", "member.", "run.step_");

        member.run("destroy", "hello").exits(3);
        assertThat(sepia.ok("cancel", "hello")).contains("cancelled");
    }

    @Test
    void policiesAreReadAndReplaced() throws IOException {
        Path file = Scratch.folder("policy").resolve("policy.json");
        Files.writeString(file, sepia.ok("policy").replace("false", "true"));

        new Cli(team.join("admin")).run("policy", file).exits(4);
        sepia.ok("policy", file);
        assertThat(sepia.json("policy").get("secondApprover").asBoolean()).isTrue();

        sepia.ok("interfaces", "policy", "admins", "principal.role == 'admin'");
        sepia.run("interfaces", "policy", "admins").exits(2);
        assertThat(sepia.ok("interfaces", "policy")).contains("admins\tprincipal.role");
        sepia.ok("interfaces", "policy", "admins", "--delete");
        assertThat(sepia.json("interfaces", "policy").get("policies")).isEmpty();
    }

    @Test
    void aSecondWorkspaceIsOneOptionAway() {
        String handle = "lab-" + team.workspaceId().substring(3);
        sepia.ok("workspaces", "create", handle);
        sepia.ok("workspaces", "rename", "The lab", "--workspace", handle);

        assertThat(sepia.ok("workspaces", "list")).containsPattern(handle + "\tThe lab");
        assertThat(sepia.ok("api", "/api/v1/workspaces/{workspace}", "-w", handle))
                .contains("The lab");
        assertThat(sepia.ok("api", "workspaces/{workspace}", "-X", "patch", "-d", "{\"displayName\":\"Ops\"}"))
                .contains("Ops", team.workspaceId());
        sepia.run("api", "/a b").exits(2);
    }

    @Test
    void aTokenAndAMemberGoByName() {
        var admin = new Cli(team.join("admin"));
        team.join("viewer");
        admin.ok("tokens", "create", "CI");

        assertThat(admin.ok("tokens", "revoke", "ci")).contains("Revoked CI");
        assertThat(admin.ok("members", "role", "viewer", "member")).contains("viewer has the role member");
    }
}
