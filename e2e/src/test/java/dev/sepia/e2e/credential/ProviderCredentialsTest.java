package dev.sepia.e2e.credential;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sepia.activities.fixtures.GitHttpsServer;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.source.GitUrl;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Stack;
import dev.sepia.e2e.stack.Team;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** An admin stores a cloud credential, and it reaches the Runs that it is bound to and no others. */
class ProviderCredentialsTest {
    /** Shows the credential's length, since the credential itself would be masked. */
    private static final String MEASURING = """
            variable "note" { default = "" }
            resource "terraform_data" "measure" {
              triggers_replace = timestamp()
              provisioner "local-exec" { command = "echo length=$${#CLOUD_TOKEN} files=$(ls /run/sepia/credentials | wc -l)" }
            }
            """;

    private final Team team = DevStack.shared().newTeam();
    private final Connections connections = new Connections(team);
    private final TestRepository repository = Modules.of(MEASURING);
    private final String cloud = connections.store(Map.of(
            "displayName",
            "Cloud",
            "provider",
            "acme/cloud",
            "values",
            Map.of("CLOUD_TOKEN", "twelve-chars\n"),
            "files",
            List.of(Map.of("path", "key.pem", "content", "the-key"))));

    @Test
    void onlyTheBoundCapsuleGetsItAndTheReviewSaysSo() {
        RunJson plan = team.planInstall(
                "bound",
                repository.url(),
                Map.of("options", Map.of("providerBindingConnectionIds", Map.of("cloud", cloud))));
        RunJson other = team.planInstall("unbound", repository.url());

        assertThat(plan.json()
                        .get("credentials")
                        .valueStream()
                        .map(used -> used.get("displayName").asString()))
                .containsExactly("Cloud");
        assertThat(other.json().get("credentials")).isEmpty();
        assertThat(team.log(team.apply(plan).isComplete())).contains("length=12 files=1");
        assertThat(team.log(team.apply(other).isComplete())).contains("length=0 files=0");
    }

    @Test
    void aPlanIsAppliedOnlyWithTheCredentialsThatItWasReviewedWith() {
        RunJson plan = team.planInstall("app", repository.url(), Connections.binding(cloud));
        String capsule = plan.capsuleId();

        connections.bind(capsule).ok();
        assertThat(team.api().post(plan.path() + "/approve").refused(409)).contains("provider bindings changed");
        connections.bind(capsule, cloud).ok();
        team.api().post(plan.path() + "/approve").ok();
        connections.replace(cloud, Map.of("CLOUD_TOKEN", "seven-c")).ok();
        assertThat(team.api().post(plan.path() + "/apply").refused(409)).contains("provider bindings changed");

        RunJson second = team.plan(capsule, Map.of());
        connections.replace(cloud, Map.of("CLOUD_TOKEN", "seven-c")).ok();
        assertThat(team.log(team.apply(second).isComplete())).contains("length=7 files=0");
    }

    @Test
    void revokingStopsTheWaitingPlanAndEveryLaterOne() throws SQLException {
        RunJson plan = team.planInstall("app", repository.url(), Connections.binding(cloud));
        team.api().post(plan.path() + "/approve").ok();
        assertThat(sealedRows()).isOne();

        team.api().post("/connections/" + cloud + "/revoke").ok();

        assertThat(sealedRows()).isZero();
        assertThat(team.api().post(plan.path() + "/apply").refused(409)).contains("provider bindings changed");
        assertThat(team.run(plan.id()).json().at("/credentials/0/status").asString())
                .isEqualTo("revoked");
        RunJson later = team.plan(plan.capsuleId(), Map.of());
        assertThat(later.failure()).contains("Cloud", "is revoked");
        assertThat(connections.replace(cloud, Map.of("CLOUD_TOKEN", "another")).refused(409))
                .contains("is revoked");
        assertThat(connections.bind(plan.capsuleId(), cloud).refused(409)).contains("is revoked");

        connections
                .bind(plan.capsuleId(), connections.storeEnvironment(Map.of("CLOUD_TOKEN", "another")))
                .ok();
        team.retry(later).is("waiting_approval");
    }

    @Test
    void aMemberPlansOnlyWhatAnAdminAllowed() {
        Team member = team.join("member");
        repository.tag("released");
        var install = new HashMap<>(Connections.binding(cloud));
        install.put("installConfig", Map.of("allowedRefs", List.of("released")));
        String capsule = team.planInstall("app", repository.url(), install).capsuleId();
        String plan = "/capsules/" + capsule + "/plan";

        member.api().post(plan, Map.of("ref", "main")).refused(403);
        member.api()
                .post(plan, Map.of("ref", "released", "variables", Map.of("note", "mine")))
                .refused(403);
        assertThat(member.api()
                        .post(team.path() + "/install-plans", Team.installBody("app", repository.url(), Map.of()))
                        .refused(403))
                .contains("has provider credentials");
        assertThat(member.plan(capsule, Map.of("ref", "released"))
                        .is("waiting_approval")
                        .json()
                        .get("credentials"))
                .hasSize(1);
    }

    @Test
    void aCredentialBoundLaterDoesNotReachAMembersPlanThatIsUnderWay() throws InterruptedException {
        Team member = team.join("member");
        var bound = new CountDownLatch(1);
        try (var forge = GitHttpsServer.start(Stack.authority())) {
            GitUrl url = forge.serve("app.git", repository);
            forge.answerWith(exchange -> {
                Uninterruptibles.awaitUninterruptibly(bound);
                forge.recover();
                exchange.sendResponseHeaders(503, -1);
            });
            JsonNode install = member.api()
                    .post(team.path() + "/install-plans", Team.installBody("app", url, Map.of()))
                    .ok("installPlan");

            connections.bind(install.get("capsuleId").asString(), cloud).ok();
            bound.countDown();

            RunJson plan = member.await(member.run(install.get("planRunId").asString()));
            assertThat(plan.failure()).contains("has provider credentials");
            assertThat(plan.json().get("credentials")).isEmpty();
        }
    }

    @Test
    void onlyAdminsOfItsWorkspaceStoreOrAttachOne() {
        var member = new Connections(team.join("member"));
        Api asMember = member.team().api();
        String capsule = prepare(member.team(), repository, Map.of())
                .ok("capsule")
                .get("id")
                .asString();
        var elsewhere = new Connections(DevStack.shared().newTeam());

        member.post(Map.of("values", Map.of("A", "value"))).refused(403);
        member.replace(cloud, Map.of("A", "value")).refused(403);
        member.bind(capsule, cloud).refused(403);
        asMember.post("/connections/" + cloud + "/revoke").refused(403);
        asMember.post(
                        team.path() + "/install-plans",
                        Team.installBody("mine", repository.url(), Connections.binding(cloud)))
                .refused(403);
        assertThat(team.api().list(team.path() + "/capsules", "capsules")).hasSize(1);
        assertThat(asMember.get("/connections/" + cloud).ok("connection").get("envNames"))
                .hasToString("[\"CLOUD_TOKEN\"]");

        elsewhere.team().join("admin").api().get("/connections/" + cloud).refused(404);
        prepare(elsewhere.team(), repository, Connections.binding(cloud)).refused(404);
    }

    @Test
    void anotherModuleUnderTheSameNameInheritsNothing() {
        String capsule = prepare(team, repository, Connections.binding(cloud))
                .ok("capsule")
                .get("id")
                .asString();
        String bindings = "/capsules/" + capsule + "/provider-bindings";

        prepare(team, repository, Map.of()).ok();
        assertThat(team.api().get(bindings).ok("providerBindingSet").get("bindings"))
                .hasSize(1);
        prepare(team, Modules.of(Modules.GREETER), Map.of()).ok();
        assertThat(team.api().get(bindings).ok("providerBindingSet").get("bindings"))
                .isEmpty();
    }

    @Test
    void whatCouldNotWorkIsRefusedWhenItIsStoredOrBound() {
        String capsule =
                prepare(team, repository, Map.of()).ok("capsule").get("id").asString();
        String git = connections.storeToken("https://git.example.test/team/", "a-token");

        assertThat(connections
                        .bind(capsule, cloud, connections.storeEnvironment(Map.of("CLOUD_TOKEN", "other")))
                        .refused(409))
                .contains("both set CLOUD_TOKEN");
        assertThat(connections.bind(capsule, git).refused(400)).contains("cannot be bound");
        assertThat(prepare(
                                team,
                                repository,
                                Map.of("options", Map.of("providerBindingConnectionIds", Map.of("aws", cloud))))
                        .refused(400))
                .contains("for the provider acme/cloud");
        assertThat(connections
                        .post(Map.of("displayName", "cloud", "values", Map.of("A", "value")))
                        .refused(409))
                .contains("has that name");
        assertThat(connections
                        .post(Map.of(
                                "scopeHints", Map.of("urlPrefix", "Git.example.test/team"),
                                "values", Map.of("token", "other")))
                        .refused(409))
                .contains("serves https://git.example.test/team");
        assertThat(connections
                        .post(Map.of("kind", "git_ssh", "values", Map.of("privateKey", "key")))
                        .refused(400))
                .contains("urlPrefix");
        assertThat(connections
                        .post(Map.of(
                                "credentialRecipe", Map.of("id", "cloudflare"), "values", Map.of("CF_TOKEN", "value")))
                        .refused(400))
                .contains("CLOUDFLARE_API_TOKEN");

        assertThat(team.api().list("/connections?limit=1&workspaceId=" + team.workspaceId(), "connections"))
                .hasSize(3);
        assertThat(team.api().list("/provider-connections?workspaceId=" + team.workspaceId(), "providerConnections"))
                .hasSize(2);
        assertThat(team.api()
                        .post("/connections/" + git + "/test")
                        .ok("connection")
                        .get("status")
                        .asString())
                .isEqualTo("verified");
    }

    private static Reply prepare(Team by, TestRepository module, Map<String, ?> more) {
        return by.api().post(by.path() + "/capsules", Team.installBody("app", module.url(), more));
    }

    private int sealedRows() throws SQLException {
        try (Connection database = DevStack.shared().database();
                var query = database.prepareStatement("select count(*) from sealed_chunk where name = ?")) {
            query.setString(1, "provider-connection/" + cloud);
            ResultSet count = query.executeQuery();
            count.next();
            return count.getInt(1);
        }
    }
}
