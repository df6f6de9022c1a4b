package dev.sepia.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A day's work with the sepia command. */
class CommandLineTest {
    private static final String ENDPOINT = """
            variable "url" {}
            output "where" {
              value = var.url
            }
            """;

    private final Team team = DevStack.shared().newTeam();
    private final Cli sepia = new Cli(team);

    @Test
    void anInstallAsksAndThenOffersItsTools() throws IOException {
        try (var server = new CountingMcpServer()) {
            var url = Modules.of(ENDPOINT).url();
            String shown = sepia.answering(
                            "y\n",
                            "install",
                            url,
                            "--name",
                            "Counter",
                            "--var",
                            "url=" + server.endpoint(),
                            "--mcp",
                            "where")
                    .exits(0);

            assertThat(shown).contains("+ where = \"" + server.endpoint(), "mcp.invoke", "Resolved");
            assertThat(sepia.ok("tools", "list")).contains("counter__count");
            assertThat(sepia.ok("tools", "call", "counter__count")).contains("call 1");
            assertThat(sepia.json("tools", "call", "counter__count")
                            .at("/content/0/text")
                            .asString())
                    .isEqualTo("call 2");
            assertThat(sepia.json("interfaces", "list")
                            .at("/interfaces/0/status/phase")
                            .asString())
                    .isEqualTo("Resolved");

            assertThat(sepia.ok("state", "list", "counter")).contains("\tapplied\t");
            sepia.ok("interfaces", "grant", "counter", "--role", "member");
            assertThat(new Cli(team.join("member")).ok("tools", "call", "counter__count"))
                    .contains("call 3");

            sepia.ok("destroy", "counter", "--yes");
            assertThat(sepia.json("tools", "list").get("tools")).isEmpty();
            assertThat(sepia.json("capsules", "list").get("capsules")).isEmpty();
        }
    }

    @Test
    void aMembersPlanWaitsForAnAdmin() {
        var member = new Cli(team.join("member"));
        member.run("install", Modules.of(Modules.GREETER).url(), "--name", "greeter")
                .exits(3);
        String plan = sepia.json("runs", "list").at("/runs/0/id").asString();

        assertThat(member.run("approve", plan).exit()).isEqualTo(4);
        assertThat(sepia.ok("runs", "show", plan)).contains("terraform_data.greeting will be created", "1 to add");
        sepia.ok("approve", plan);
        assertThat(sepia.ok("capsules", "show", "GREETER")).contains("active", "hello", "file://");
    }

    @Test
    void anUpdateIsRolledBackAndItsStateExported() throws IOException {
        Path variables = Files.writeString(
                Scratch.folder("variables").resolve("prod.tfvars"), "\uFEFFgreeting = \"grüß dich\"\r\n");
        sepia.ok("install", Modules.of(Modules.GREETER).url(), "--name", "greeter", "--yes");

        assertThat(sepia.ok("update", "greeter", "--var-file", variables, "--yes"))
                .contains("\"hello\"", "\"grüß dich\"", "1 to change");
        sepia.ok("drift", "greeter");
        String first = sepia.json("state", "list", "greeter")
                .get("stateVersions")
                .valueStream()
                .toList()
                .getLast()
                .get("generation")
                .asString();
        sepia.ok("rollback", "greeter", first, "--yes");
        assertThat(sepia.ok("state", "export", "greeter")).contains("\"hello\"").doesNotContain("dich");
    }

    @Test
    void aFailureNamesItsCauseAndIsRetried() {
        TestRepository repository = Modules.of(Modules.GREETER);
        Cli.Result failed = sepia.run("install", repository.url(), "--name", "greeter", "--ref", "v1", "--yes");
        failed.exits(1);
        String plan = sepia.json("runs", "list").at("/runs/0/id").asString();
        assertThat(failed.err()).contains("v1", "sepia retry " + plan);

        repository.tag("v1");
        assertThat(sepia.ok("retry", plan, "--yes")).contains("hello");
    }

    @Test
    void aMisspeltVariableIsCorrectedAndNotRetried() {
        var url = Modules.of(Modules.GREETER).url();
        Cli.Result failed = sepia.run("install", url, "--name", "greeter", "--var", "greting=hej", "--yes");
        failed.exits(1);
        assertThat(failed.err())
                .contains("no variable greting", "Run the command again")
                .doesNotContain("sepia retry");

        assertThat(sepia.ok("install", url, "--name", "greeter", "--var", "greeting=hej", "--yes"))
                .contains("hej");
    }

    @Test
    void recoverTakesACapsulesNameForItsLastApply() {
        sepia.ok("install", Modules.of(Modules.GREETER).url(), "--name", "greeter", "--yes");
        String apply = sepia.json("runs", "list").at("/runs/0/id").asString();
        sepia.run("update", "greeter", "--var", "greeting=hej").exits(3);

        assertThat(sepia.run("recover", "greeter").err()).contains(apply + " left nothing unrecorded");
    }

    @Test
    void aDeclinedInstallIsRejectedAndRemoved() {
        sepia.answering("n\n", "install", Modules.of(Modules.GREETER).url(), "--name", "greeter")
                .exits(3);
        String plan = sepia.json("runs", "list").at("/runs/0/id").asString();
        sepia.ok("reject", plan);

        assertThat(sepia.run("approve", plan).exit()).isEqualTo(1);
        assertThat(sepia.ok("destroy", "greeter", "--yes")).contains("had no resources");
    }
}
