package dev.sepia.e2e.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.cli.dev.LoopbackPorts;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.util.FileSystemUtils;

/** The notes example, which app authors copy, serves only the holder of a live token for its own URL. */
class ValidatingTokensTest {
    private final Team team = DevStack.shared().newTeam();
    private final Path notebook = Scratch.folder("notebook");

    /** The server ends when its directory goes. */
    @AfterEach
    void stopTheServer() throws IOException {
        FileSystemUtils.deleteRecursively(notebook);
    }

    @Test
    void theExampleRefusesEveryOtherTokenAndItsOwnOnceTheBindingIsRevoked() throws IOException {
        Protected notes = install();
        Protected other = Protected.declare(team, "other", team.api().url() + "/mcp/operator-control/v1");
        other.awaitReady();
        String endpoint = notes.exchange().ok("resource").asString();
        String token = notes.token();

        assertThat(List.of(token, "", team.api().token(), other.token()))
                .map(bearer -> ping(endpoint, bearer))
                .containsExactly(200, 401, 401, 401);

        team.api()
                .delete(notes.path() + "/bindings/" + Protected.idOf(notes.firstBinding()))
                .ok();
        assertThat(ping(endpoint, token)).isEqualTo(401);
    }

    private Protected install() throws IOException {
        TestRepository repository = TestRepository.create(Scratch.folder("repository"));
        FileSystemUtils.copyRecursively(Path.of("../examples/notes"), repository.directory());
        repository.commit();
        new Cli(team)
                .ok(
                        "install",
                        repository.url(),
                        "--name=notes",
                        "--runner-profile=host",
                        "--mcp=mcp_url",
                        "--delivery=oauth2",
                        "--issuer-var=issuer_url",
                        "--proof-var=ownership_proof",
                        "--var=directory=" + notebook,
                        "--var=port=" + LoopbackPorts.remembered(notebook.resolve("port")),
                        "--yes");
        return new Protected(
                team,
                Protected.idOf(team.api()
                        .list("/interfaces?workspaceId=" + team.workspaceId(), "interfaces")
                        .getFirst()));
    }

    private int ping(String endpoint, String bearer) {
        return team.api()
                .as(bearer)
                .post(endpoint, Map.of("jsonrpc", "2.0", "id", 1, "method", "ping"))
                .status();
    }
}
