package dev.sepia.e2e.interfaces;

import static dev.sepia.e2e.interfaces.AccessModel.INVOKE;
import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.sepia.e2e.interfaces.AccessModel.Server;
import dev.sepia.e2e.interfaces.AccessModel.User;
import dev.sepia.e2e.interfaces.AccessModel.Verdict;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.OAuthApp;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * After each random act on a real installation, everything that decides on access must say what {@link AccessModel} says.
 * {@code -Dsepia.model.seeds=2,3} and {@code -Dsepia.model.turns=500} choose other walks.
 */
class AccessAgreesWithAModelTest {

    /** Its walk is short, and yet has every kind of act and meets every verdict. */
    private static final String USUAL_SEED = "4";

    private static final String SEEDS = System.getProperty("sepia.model.seeds", USUAL_SEED);
    private static final int TURNS = Integer.getInteger("sepia.model.turns", 60);
    private static final String APP = """
            variable "site" { type = string }
            variable "client" { type = string }
            output "client" { value = var.client }
            """;
    private static final String MANIFEST = """
            {"apiVersion": "takosumi.com/v1", "kind": "Repository", "install": {"modules": {".": {"inputs": [], "requires": [
              {"kind": "http.endpoint", "deliver": {"variables": {"url": "site"}}},
              {"kind": "identity.oidc", "callbackPath": "/callback", "scopes": ["openid", "capsules:read"],
               "deliver": {"variables": {"clientId": "client"}}}]}}}}""";

    private final Team team = DevStack.shared().newTeam();
    private final List<CountingMcpServer> hosts = List.of(new CountingMcpServer(), new CountingMcpServer());
    private final AccessModel model = new AccessModel();
    private final Map<User, Api> users = new LinkedHashMap<>();
    private final Map<List<Object>, String> lastTokens = new HashMap<>();
    private final Set<Verdict> verdicts = EnumSet.noneOf(Verdict.class);
    private OAuthApp app;
    private int tokensWithdrawn;

    AccessAgreesWithAModelTest() throws IOException {}

    @AfterEach
    void stopServers() {
        hosts.forEach(CountingMcpServer::close);
    }

    static LongStream seeds() {
        return Splitter.on(',').splitToStream(SEEDS).mapToLong(Long::parseLong);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void explainTheListingTheExchangeAndTheGatewayAlwaysAgreeWithIt(long seed) {
        join("viewer");
        signInToAnApp(join("member"));
        var admin = new RandomAdmin(team, model, List.copyOf(users.keySet()), hosts, seed);
        var history = new ArrayList<String>();

        for (int turn = 0; turn < TURNS; turn++) {
            try {
                history.add(admin.act());
                admin.servers().forEach(this::awaitItsProof);
                users.keySet().forEach(user -> check(user, admin.servers()));
            } catch (AssertionError disagreement) {
                throw new AssertionError(
                        "Seed %d, after:%n%s".formatted(seed, String.join("\n", history)), disagreement);
            }
        }

        if (SEEDS.equals(USUAL_SEED)) {
            assertThat(verdicts).as("what the walk met").containsExactly(Verdict.values());
            assertThat(tokensWithdrawn).isPositive();
            assertThat(history.stream().map(act -> act.split(" ", -1)[0]))
                    .contains("install", "apply", "fail", "edit", "grant", "revoke", "retire", "destroy");
        }
    }

    private Team join(String role) {
        Team member = team.join(role);
        model.roles.put(member.principalId(), role);
        users.put(new User(member.principalId(), member.principalId()), member.api());
        return member;
    }

    private void signInToAnApp(Team person) {
        var repository = Modules.of(APP).write(".well-known/takosumi.json", MANIFEST);
        repository.commit();
        String capsule = team.install(
                        "app", repository.url(), Map.of("variables", Map.of("site", "https://app.example.test")))
                .capsuleId();
        app = new OAuthApp(team.api().url(), team.outputs(capsule).get("client").asString(), null, OAuthApp.CALLBACK);
        Api api = app.api(app.signIn(Browser.signedInAs(person), Map.of("scope", "openid capsules:read")));
        users.put(
                new User(
                        person.principalId(),
                        app.userInfo(api.token()).ok("sub").asString()),
                api);
    }

    /** The one thing that may lag behind an act is a new proof of ownership, which a workflow fetches. */
    private void awaitItsProof(Server server) {
        await().pollInterval(Duration.ofMillis(20))
                .until(() -> !team.api().get(server.path + "/bindings").text().contains("OAuthResourceClaimPending"));
    }

    private void check(User user, List<Server> servers) {
        Map<String, String> usable = servers.stream()
                .filter(server -> model.verdict(user, server) == Verdict.ALLOWED)
                .collect(Collectors.toMap(
                        server -> server.name, server -> server.endpoint().orElseThrow()));
        Reply listing = users.get(user).get("/interfaces?permission=" + INVOKE + "&workspaceId=" + team.workspaceId());
        Reply tools = ask(user, "tools/list", Map.of());
        if (model.roles.containsKey(user.person())) {
            assertThat(listing.ok("interfaces")
                            .valueStream()
                            .collect(Collectors.toMap(
                                    Declaring::name,
                                    found -> found.at("/status/resolvedInputs/endpoint")
                                            .asString())))
                    .as("the listing of %s", user)
                    .isEqualTo(usable);
            assertThat(tools.ok("result")
                            .get("tools")
                            .valueStream()
                            .map(tool -> tool.get("name").asString()))
                    .as("the tools of %s", user)
                    .containsExactlyInAnyOrderElementsOf(usable.keySet().stream()
                            .map(name -> name + "__count")
                            .toList());
        } else {
            listing.refused(404);
            tools.refused(404);
        }
        for (Server server : servers) {
            checkExplanation(user, server);
            checkExchange(user, server);
            checkCall(user, server, usable.get(server.name));
        }
    }

    private void checkExplanation(User user, Server server) {
        JsonNode explanation = team.api()
                .get(server.path + "/explain?principal=" + user.subject())
                .ok();
        Verdict explained = switch (explanation.at("/firstFailure/name").asString("")) {
            case "capsule", "inputs", "interface" -> Verdict.UNRESOLVED;
            case "member" -> Verdict.NO_MEMBER;
            case "binding" -> Verdict.NO_BINDING;
            case "permission" -> Verdict.NO_PERMISSION;
            case "ready", "ownership" -> Verdict.NOT_READY;
            case "policy" -> Verdict.REFUSED_BY_POLICY;
            default -> Verdict.ALLOWED;
        };
        assertThat(explained).as("%s on %s: %s", user, server.name, explanation).isEqualTo(model.verdict(user, server));
        assertThat(explanation.get("allowed").asBoolean()).isEqualTo(explained == Verdict.ALLOWED);
        verdicts.add(explained);
    }

    /** A token of the turn before must also stop working as soon as its holder can get no other. */
    private void checkExchange(User user, Server server) {
        Reply exchange = users.get(user).post(server.path + "/token", Map.of("permission", INVOKE));
        String earlier = lastTokens.remove(List.of(user, server));
        if (model.getsAToken(user, server)) {
            assertThat(exchange.ok("resource").asString())
                    .isEqualTo(server.endpoint().orElseThrow());
            String token = exchange.ok("access_token").asString();
            assertThat(app.userInfo(token).ok("sub").asString()).isEqualTo(user.subject());
            lastTokens.put(List.of(user, server), token);
        } else {
            exchange.refused(404);
            if (earlier != null) {
                app.userInfo(earlier).refused(401);
                tokensWithdrawn++;
            }
        }
    }

    /** @param endpoint where the call must arrive, or null if it must arrive nowhere */
    private void checkCall(User user, Server server, String endpoint) {
        List<Integer> expected = hosts.stream()
                .map(host -> host.calls() + (endpoint != null && endpoint.startsWith(host.endpoint()) ? 1 : 0))
                .toList();
        Reply reply = ask(user, "tools/call", Map.of("name", server.name + "__count", "arguments", Map.of()));
        assertThat(hosts.stream().map(CountingMcpServer::calls))
                .as("the calls that arrived once %s had called %s: %s", user, server.name, reply.text())
                .isEqualTo(expected);
        assertThat(reply.json().has("error")).as(reply.text()).isEqualTo(endpoint == null);
    }

    private Reply ask(User user, String method, Map<String, ?> params) {
        return users.get(user)
                .post("/mcp" + team.path(), Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", params));
    }
}
