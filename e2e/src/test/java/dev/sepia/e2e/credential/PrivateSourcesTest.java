package dev.sepia.e2e.credential;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsServer;
import dev.sepia.activities.fixtures.GitHttpsServer;
import dev.sepia.activities.fixtures.GitSshServer;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.source.GitUrl;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Stack;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Modules, submodules and child modules come from servers that ask for a token or a key. */
class PrivateSourcesTest {
    private static final String SEARCHING = """
            resource "terraform_data" "search" {
              provisioner "local-exec" { command = "env; grep -rsh marker /run/sepia /sepia/source/.terraform $HOME /tmp --exclude=*.tf; true" }
            }
            """;

    private final Team team = DevStack.shared().newTeam();
    private final Connections connections = new Connections(team);
    private final String token = Connections.marker();

    @AutoClose
    private final GitHttpsServer forge = GitHttpsServer.start(Stack.authority());

    @Test
    void aTokenServesTheRepositoryItsSubmoduleAndItsChildModuleAndNoneOfTheirCode() {
        forge.requireCredential("bot", token);
        TestRepository library = Modules.of(Modules.GREETER);
        forge.serve("team/library.git", library);
        GitUrl child = forge.serve("team/child.git", Modules.of(SEARCHING));
        TestRepository app = Modules.of("""
                module "library" { source = "./library" }
                module "child" { source = "git::%s" }
                """.formatted(child));
        app.submodule(
                        "library",
                        "../library.git",
                        library.git("rev-parse", "HEAD").strip())
                .commit();
        GitUrl url = forge.serve("team/app.git", app);

        RunJson refused = team.planInstall("app", url);
        assertThat(refused.failure()).contains("store a Git credential");
        String id = connections.storeToken(forge.url("team"), token + "\r\n");
        RunJson plan = team.retry(refused);
        assertThat(plan.json().at("/summary/add").asInt()).as("%s", plan).isEqualTo(2);
        assertThat(team.log(team.apply(plan).isComplete())).contains("HOME=").doesNotContain(token, "***");

        assertThat(team.planInstall("outside", forge.serve("team-two/app.git", library))
                        .failure())
                .contains("needs authentication");
        assertThat(DevStack.shared().newTeam().planInstall("app", url).failure())
                .contains("needs authentication");
        String sync = "/sources/" + plan.text("sourceId") + "/sync";
        team.post(sync, Map.of()).is("succeeded");
        team.api().post("/connections/" + id + "/revoke").ok();
        assertThat(team.post(sync, Map.of()).failure()).contains("needs authentication");
        assertThat(team.plan(plan.capsuleId(), Map.of()).failure()).contains("needs authentication");
    }

    @Test
    void anSshKeyServesOnlyTheHostThatItKnows() throws IOException {
        TestRepository repository = Modules.of(Modules.GREETER);
        try (var server = new GitSshServer(Scratch.folder("ssh"), repository)) {
            String prefix = "ssh://git@127.0.0.1:" + server.port() + "/team";
            repository
                    .write("app/main.tf", "module \"child\" { source = \"git::" + prefix + "/child.git\" }")
                    .commit();
            String host = "[127.0.0.1]:" + server.port() + " ";
            String id = connections.store(Map.of(
                    "kind", "git_ssh",
                    "scopeHints", Map.of("urlPrefix", prefix),
                    "values",
                            Map.of("privateKey", server.key("user"), "knownHosts", host + server.key("stranger.pub"))));

            RunJson refused = team.planInstall(
                    "app",
                    "",
                    Map.of("source", Map.of("url", prefix + "/app.git", "path", "app", "authConnectionId", id)));
            assertThat(refused.text("errorCode")).isEqualTo("host_key_mismatch");

            connections
                    .replace(id, Map.of("privateKey", server.key("user"), "knownHosts", host + server.key("host.pub")))
                    .ok();
            RunJson plan = team.retry(refused);
            assertThat(plan.json().at("/planResources/0/address").asString())
                    .as("%s", plan)
                    .isEqualTo("module.child.terraform_data.greeting");
            team.apply(plan).isComplete();
        }
    }

    @Test
    void aRegistryTokenServesItsHost() throws IOException {
        GitUrl child = forge.serve("child.git", Modules.of(Modules.GREETER));
        HttpsServer registry = Stack.authority().httpsServer();
        registry.createContext("/", exchange -> {
            try (exchange) {
                boolean known =
                        ("Bearer " + token).equals(exchange.getRequestHeaders().getFirst("Authorization"));
                GitHttpsServer.send(
                        exchange,
                        known ? 200 : 401,
                        "application/json",
                        switch (exchange.getRequestURI().getPath()) {
                            case "/.well-known/terraform.json" -> "{\"modules.v1\": \"/v1/\"}";
                            case "/v1/acme/child/any/versions" ->
                                "{\"modules\": [{\"versions\": [{\"version\": \"1.0.0\"}]}]}";
                            default -> "{\"location\": \"git::" + child + "\"}";
                        });
            }
        });
        registry.start();
        try {
            String host = "127.0.0.1:" + registry.getAddress().getPort();
            GitUrl url = Modules.of("module \"child\" { source = \"" + host + "/acme/child/any\" }")
                    .url();
            // OpenTofu sends nothing for a loopback address through a proxy, and the plain sandbox has no other way
            // out.
            RunJson refused =
                    team.planInstall("app", url, Map.of("installConfig", Map.of("runnerProfile", "sandbox-open")));
            assertThat(refused.failure()).contains("401");

            connections.store(
                    Map.of("scopeHints", Map.of("host", "https://" + host + "/"), "values", Map.of("token", token)));
            assertThat(team.retry(refused)
                            .is("waiting_approval")
                            .json()
                            .at("/summary/add")
                            .asInt())
                    .isOne();
        } finally {
            registry.stop(0);
        }
    }
}
