package dev.sepia.e2e.credential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An admin manages credentials from the command line, without typing one. */
class CredentialsCommandTest {
    private final Team team = DevStack.shared().newTeam();
    private final Cli sepia = new Cli(team);

    @TempDir
    Path files;

    @Test
    void aCredentialIsStoredBoundReplacedAndRevoked() throws IOException {
        TestRepository repository = Modules.of("""
                variable "token" { default = "" }
                output "length" { value = length(var.token) }
                """);
        Path saved = Files.writeString(
                files.resolve("cloud.env"), "\uFEFF# Cloud\r\nexport TF_VAR_token='a $ecret'\r\nZONE=\"north\"\r\n");
        Path key = Files.writeString(files.resolve("my key.json"), "{}");
        sepia.ok(
                "credentials",
                "add",
                "Cloud",
                "--env-file",
                saved,
                "--file",
                "KEY_FILE=" + key,
                "--not-secret",
                "ZONE");
        assertThat(sepia.ok("credentials", "list"))
                .contains("Cloud", "KEY_FILE, TF_VAR_token, ZONE my_key.json")
                .doesNotContain("ecret");

        Cli.Result installed =
                sepia.run("install", repository.url(), "--name", "app", "--credential", "cloud", "--yes");
        assertThat(installed.exits(0) + installed.err()).contains("Credential: Cloud");
        String capsule = sepia.json("capsules", "show", "app").at("/capsule/id").asString();
        assertThat(team.outputs(capsule).get("length").asInt()).isEqualTo(8);

        Files.writeString(saved, "TF_VAR_token=rotated#1\n");
        sepia.ok("credentials", "replace", "cloud", "--env-file", saved);
        sepia.ok("update", "app", "--yes");
        assertThat(team.outputs(capsule).get("length").asInt()).isEqualTo(9);

        sepia.ok("credentials", "revoke", "cloud");
        assertThat(sepia.ok("credentials", "list", "--capsule", "app")).contains("revoked");
        sepia.ok("credentials", "add", "cloud", "--env", "SEPIA_WORKSPACE");
        assertThat(sepia.json("credentials", "bind", "app", "cloud").get("connections"))
                .singleElement()
                .asString()
                .contains("SEPIA_WORKSPACE")
                .doesNotContain("revoked");
        assertThat(sepia.ok("credentials", "unbind", "app", "cloud"))
                .isEqualTo("The Runs of app now get no credentials.\n");
        assertThat(sepia.run("credentials", "add", "cloud", "--env", "SEPIA_WORKSPACE")
                        .err())
                .startsWith("Error: The credential cloud (");
    }

    @Test
    void gitTokensAndRecipesAreListed() throws IOException {
        Path token = Files.writeString(files.resolve("token"), "a-token\n");
        sepia.ok("credentials", "add", "forge", "--git", "git.example.test/team/", "--token-file", token);
        sepia.ok("credentials", "add", "modules", "--registry", "Registry.example.test", "--token-file", token);

        assertThat(sepia.ok("credentials", "list"))
                .contains("git_https", "https://git.example.test/team", "registry.example.test");
        assertThat(sepia.ok("credentials", "recipes"))
                .contains("AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY; or", "azure", "google", "cloudflare");
    }

    @Test
    void aMistakeIsExplainedWithoutTheSecret() throws IOException {
        Path unclear = Files.writeString(files.resolve("unclear.env"), "A=1\nTOKEN=hunter2 # old\n");

        assertThat(sepia.run("credentials", "add", "cloud", "--env", "TOKEN=hunter2")
                        .err())
                .contains("never its value")
                .doesNotContain("hunter2");
        assertThat(sepia.run("credentials", "add", "cloud", "--env", "CLOUD_TOKEN")
                        .err())
                .contains("CLOUD_TOKEN is not set");
        assertThat(sepia.run("credentials", "add", "cloud", "--env-file", unclear)
                        .err())
                .contains("line 2")
                .doesNotContain("hunter2");
    }
}
