package dev.sepia.e2e.identity;

import static dev.sepia.e2e.stack.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.cli.Main;
import dev.sepia.cli.shell.Shell;
import dev.sepia.cli.shell.Terminal;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Team;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** {@code sepia login} sends a person to their browser, and later commands work with nothing set. */
class LoggingInTest {
    private final Team kim = DevStack.shared().newTeam().join("member");
    private final Browser browser = Browser.signedInAs(kim);
    private final Path home = Scratch.folder("home");
    private final Path saved = home.resolve(".config/sepia/login.json");

    @Test
    void theSavedTokenWorksUntilTheNextLoginOrLogout() throws IOException {
        assertThat(login("Allow").exits(0)).contains("as Kim");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(saved)))
                .isEqualTo("rw-------");
        assertThat(sepia("members", "list").exits(0)).contains(Browser.emailOf(kim));
        assertThat(kim.api().list("/grants", "grants")).isEmpty();

        Api first = savedApi();
        login("Allow").exits(0);
        first.get("/me").refused(401);

        Api second = savedApi();
        second.get("/me").ok();
        sepia("logout").exits(0);
        second.get("/me").refused(401);
        assertThat(sepia("members", "list").err()).contains("sepia login");
    }

    @Test
    void aDeniedLoginSavesNothing() {
        assertThat(login("Deny").exit()).isEqualTo(4);
        assertThat(saved).doesNotExist();
    }

    @Test
    void aPersonalTokenReadsByDefaultAndEndsWhenRevoked() {
        var cli = new Cli(kim);
        JsonNode issued = cli.json("tokens", "create", "dashboard");
        Api dashboard = kim.api().as(issued.get("secret").asString());
        dashboard.get(kim.path()).ok();
        dashboard.post("/tokens", Map.of("name", "more", "scope", "admin")).refused(403);
        assertThat(issued.get("token").has("expiresAt")).isTrue();
        assertThat(cli.ok("tokens", "list")).contains("dashboard").doesNotContain(dashboard.token());

        cli.run("tokens", "revoke", dashboard.token()).exits(2);
        cli.ok("tokens", "revoke", issued.at("/token/id").asString());
        dashboard.get(kim.path()).refused(401);
    }

    private Cli.Result login(String button) {
        var err = new ByteArrayOutputStream();
        var result = CompletableFuture.supplyAsync(
                () -> run(err, "login", kim.api().url() + "/"), Thread::startVirtualThread);
        Matcher link = await().until(() -> Pattern.compile("(http\\S+)\n").matcher(err.toString(UTF_8)), Matcher::find);
        URI callback = browser.open(link.group(1)).press(button).leavesFor();

        new Browser(callback).open("/callback?code=planted&state=guessed").refused(400);
        new Browser(callback).open(callback).ok();
        return result.orTimeout(1, TimeUnit.MINUTES).join();
    }

    private Cli.Result sepia(String... arguments) {
        return run(new ByteArrayOutputStream(), arguments);
    }

    private Cli.Result run(ByteArrayOutputStream err, String... arguments) {
        var out = new ByteArrayOutputStream();
        int exit = Main.run(
                new Shell(Map.of("HOME", home.toString()), home, new Terminal(out, err, null, false)), arguments);
        return new Cli.Result(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    private Api savedApi() {
        return kim.api().as(Json.MAPPER.readTree(saved).get("token").asString());
    }
}
