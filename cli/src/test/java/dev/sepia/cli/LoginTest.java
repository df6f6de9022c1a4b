package dev.sepia.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.cli.client.Login;
import dev.sepia.cli.client.SavedLogin;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoginTest extends CommandTest {
    private static final String RUNS = "GET /workspaces/ws_1/runs";

    @Test
    void theRunningDevIsUsedWhenNothingIsSet() throws IOException {
        save(server.url(), ProcessHandle.current().pid());
        server.environment.clear();
        server.on(RUNS, "{'runs':[]}");

        assertThat(server.sepia("runs", "list").exit()).isZero();
        assertThat(server.requests.getFirst().authorization()).isEqualTo("Bearer saved");
    }

    @Test
    void aSavedTokenIsNeverSentToAnotherServer() throws IOException {
        save(server.url() + "/other", ProcessHandle.current().pid());
        server.environment.remove("SEPIA_TOKEN");

        var result = server.sepia("runs", "list");

        assertThat(result.exit()).isEqualTo(4);
        assertThat(result.err()).contains("Set SEPIA_TOKEN");
        assertThat(server.requests).isEmpty();
    }

    @Test
    void theLoginOfAKilledDevIsNotUsed() throws Exception {
        Process ended = new ProcessBuilder("true").start();
        ended.waitFor();
        save(server.url(), ended.pid());
        server.environment.clear();

        assertThat(server.sepia("runs", "list").err()).contains("Start one with `sepia dev`");
        assertThat(server.requests).isEmpty();
    }

    @Test
    void aRedirectIsNotFollowed() {
        server.on(RUNS, 307, "{}");

        assertThat(server.sepia("runs", "list").err()).contains("HTTP 307");
        assertThat(server.requests).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/api/v1", "/api/v1/", " \r\n"})
    void theUrlIsTakenAsPeoplePasteIt(String suffix) {
        server.environment.put("SEPIA_URL", server.url() + suffix);
        server.on(RUNS, "{'runs':[]}");

        assertThat(server.sepia("runs", "list").exit()).isZero();
    }

    @Test
    void plainHttpIsOnlyForThisMachine() {
        server.environment.put("SEPIA_URL", "http://sepia.invalid");
        // Without a token, nothing would be dialled even if the check were missing.
        server.environment.remove("SEPIA_TOKEN");

        assertThat(server.sepia("runs", "list").err()).contains("must use https");
    }

    @Test
    void aWorkspaceIsFoundByHandleAndNeverGuessed() {
        server.on("GET /workspaces", "{'workspaces':[{'id':'ws_1','handle':'docs'},{'id':'ws_2','handle':'ops'}]}");
        server.on(RUNS, "{'runs':[]}");

        server.environment.put("SEPIA_WORKSPACE", "Docs");
        assertThat(server.sepia("runs", "list").exit()).isZero();
        server.environment.remove("SEPIA_WORKSPACE");
        assertThat(server.sepia("runs", "list").err()).contains("one of your Workspaces: docs, ops");
    }

    private void save(String url, long pid) throws IOException {
        Files.writeString(
                Files.createDirectories(directory.resolve(".sepia/dev")).resolve("client.json"),
                json("{'url':'%s','token':'saved','workspace':'ws_1','pid':%d}".formatted(url, pid))
                        .toString());
    }

    @Test
    void theChosenWorkspaceIsSavedWithTheLogin() throws IOException {
        new SavedLogin(new Login(server.url(), "saved", null), "pat_1").write(directory.resolve("sepia/login.json"));
        server.on("GET /workspaces", "{'workspaces':[{'id':'ws_1','handle':'docs'},{'id':'ws_2','handle':'ops'}]}");
        server.on("GET /workspaces/ws_2", "{'workspace':{'handle':'ops','displayName':'ops'}}");
        server.on("GET /workspaces/ws_2/runs", "{'runs':[{'id':'run_2'}]}");
        server.environment.put("XDG_CONFIG_HOME", directory.toString());
        assertThat(server.sepia("workspaces", "use", "ops").err()).contains("Set SEPIA_WORKSPACE");

        server.environment.keySet().retainAll(Set.of("XDG_CONFIG_HOME"));
        assertThat(server.sepia("workspaces", "use", "Ops").out()).isEqualTo("Now using ops.\n");
        assertThat(server.sepia("runs", "list").out()).contains("run_2");
    }

    @Test
    void aRunsIdNeedsNoChoiceOfWorkspace() {
        server.environment.remove("SEPIA_WORKSPACE");
        server.on(
                "GET /runs/run_1", "{'run':{'id':'run_1','workspaceId':'ws_2','status':'succeeded','createdBy':'a'}}");
        server.on("GET /workspaces/ws_2/members", "{'members':[{'subject':'a','name':'Ada'}]}");

        assertThat(server.sepia("runs", "show", "run_1").out()).contains("by Ada");
    }
}
