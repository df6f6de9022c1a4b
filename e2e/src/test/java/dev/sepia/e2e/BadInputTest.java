package dev.sepia.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Team;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A mistake gets a message that names its cause. */
class BadInputTest {
    private final Team team = DevStack.shared().newTeam();

    @Test
    void aBadUrl() {
        assertThat(install("{\"source\": {\"url\": \"ftp://localhost/app.git\"}, \"capsule\": {\"name\": \"app\"}}")
                        .refused(400))
                .contains("other than HTTPS or SSH");
        assertThat(team.planInstall("app", Scratch.folder("empty").toUri()).failure())
                .contains("not a Git repository");
    }

    @Test
    void anUnknownRef() {
        Map<String, ?> source =
                Map.of("url", Modules.of(Modules.GREETER).tag("v1.0.0").url(), "ref", "v9");

        assertThat(team.planInstall("app", "", Map.of("source", source)).failure())
                .contains("v9", "v1.0.0");
    }

    @Test
    void aWrongPath() {
        TestRepository repository = Modules.of("").delete("main.tf").write("deploy/main.tf", Modules.GREETER);
        repository.commit();

        RunJson plan = team.planInstall("app", "", Map.of("source", Map.of("url", repository.url(), "path", "infra")));

        assertThat(plan.failure()).contains("infra", "deploy");
    }

    @Test
    void anHclError() {
        Object url = Modules.of("locals {\n  a = 1\n  b = var.absent\n}\n").url();

        assertThat(team.planInstall("app", url).failure()).contains("main.tf:3:", "absent");
    }

    @Test
    void aMissingVariable() {
        Object url = Modules.of("\nvariable \"region\" {}\n").url();

        assertThat(team.planInstall("app", url).failure()).contains("main.tf:2:", "region");
    }

    @Test
    void aMisspeltVariable() {
        RunJson plan = team.planInstall(
                "app", Modules.of(Modules.GREETER).url(), Map.of("variables", Map.of("greting", "hi")));

        assertThat(plan.failure()).contains("greting", "greeting");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                                          | source is required
            {"source": {}, "capsule": {"name": "a"}}                    | source.url is required
            {"source": {"url": "file:///a"}, "capsule": {"name": "a b"}} | capsule.name must be
            {"source": {"uri": "x"}}                                    | source.uri is not a known field
            {"source": []}                                              | source must be an object
            {"installConfig": {"runnerProfile": "open"}}                | "sandbox","sandbox-open","host"
            {"installConfig": {"allowedRefs": [null]}}                  | installConfig.allowedRefs[0]
            {"variables": {"password": hunter2}}                        | line 1, column
            {"capsule": {}, "capsule": {}}                              | repeats a key
            """)
    void aBodyThatIsWrong(String body, String cause) {
        assertThat(install(body).refused(400)).contains(cause).doesNotContain("hunter2");
    }

    @Test
    void aBodyPastTheLimits() {
        assertThat(install("{\"variables\": {\"a\": \"" + "x".repeat(1_100_000) + "\"}}")
                        .refused(413))
                .contains("1048576 bytes");
        assertThat(install("{\"variables\": {\"a\": " + "[".repeat(100) + "]".repeat(100) + "}}")
                        .refused(413))
                .contains("64 levels");
    }

    @ParameterizedTest
    @ValueSource(strings = {"limit=0", "limit=many", "cursor=nonsense", "includeDestroyed=perhaps", "name=%00"})
    void aParameterThatIsWrong(String query) {
        team.api().get(team.path() + "/capsules?" + query).refused(400);
    }

    private Reply install(String body) {
        return team.api().post(team.path() + "/install-plans", body);
    }
}
