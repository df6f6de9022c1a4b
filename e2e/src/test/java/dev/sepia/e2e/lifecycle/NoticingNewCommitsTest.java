package dev.sepia.e2e.lifecycle;

import static dev.sepia.e2e.stack.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A push marks a Capsule stale, by polling, by a webhook or on request, and nothing is planned or applied. */
class NoticingNewCommitsTest {
    private static final String PUSH = "{\"ref\":\"refs/heads/main\",\"message\":\"Grüße\"}";

    private final Team team = DevStack.shared().newTeam();
    private final TestRepository repository = Modules.of(Modules.GREETER);
    private final String capsule =
            team.install("greeter", repository.url(), Map.of()).capsuleId();
    private final String sourceId = team.capsule(capsule).get("sourceId").asString();
    private final String source = "/sources/" + sourceId;

    @Test
    void pollingMarksOnlyTheCapsulesWhoseRefHasMoved() throws SQLException {
        String first = repository.git("rev-parse", "HEAD");
        repository.annotatedTag("v1");
        String tagged = installAt("tagged", "v1");
        String pinned = installAt("pinned", first.substring(0, 8));
        String head = repository.commit();
        int runs = team.api().list(team.path() + "/runs", "runs").size();

        Sweeps.age("source", "created_at", "id", sourceId);
        Sweeps.trigger("source-polling");

        await().until(() -> team.api()
                .get(source)
                .ok()
                .at("/source/lastSync/status")
                .asString("")
                .equals("succeeded"));
        assertThat(team.capsule(capsule).get("staleReasons").toString()).contains(head.substring(0, 10));
        assertThat(team.capsule(capsule).get("commit").asString()).isEqualTo(first);
        assertThat(List.of(status(capsule), status(tagged), status(pinned)))
                .containsExactly("stale", "active", "active");
        assertThat(team.api().list(team.path() + "/runs", "runs")).hasSize(runs);

        repository.git("tag", "--delete", "v1");
        repository.git("reset", "--hard", first);
        assertThat(team.post(source + "/sync", Map.of()).failure()).contains("no branch, tag or commit named v1");
        assertThat(status(capsule))
                .as("one missing ref does not hide the others")
                .isEqualTo("active");
    }

    @Test
    void aPushDuringTheReviewIsNotForgottenEvenWithoutPolling() {
        team.join("member").api().patch(source, Map.of("autoSync", false)).refused(403);
        team.api().patch(source, Map.of("autoSync", false)).ok();
        repository.commit();
        RunJson plan = team.plan(capsule, Map.of());
        String head = repository.commit();
        team.join("viewer").api().post(source + "/sync").refused(403);
        assertThat(new Cli(team.join("member")).ok("sources", "sync", "greeter"))
                .contains("greeter is stale");

        team.apply(team.run(plan.id())).isComplete();
        Sweeps.trigger("source-polling");

        awaitSync();
        assertThat(team.capsule(capsule).get("staleReasons").toString())
                .contains(head.substring(0, 10), plan.text("commit").substring(0, 10));
        assertThat(new Cli(team).ok("sources", "list")).containsPattern("no\tno\tsucceeded");
    }

    @Test
    void eachGitHostsDeliveryIsAcceptedOnlyWithTheCurrentSecret() throws GeneralSecurityException {
        team.join("member").api().put(source + "/webhook", "{}").refused(403);
        String replaced = team.api()
                .put(source + "/webhook", "{}")
                .ok("webhook")
                .get("secret")
                .asString();
        JsonNode webhook = new Cli(team).json("sources", "webhook", "greeter").get("webhook");
        String secret = webhook.get("secret").asString();
        String path = URI.create(webhook.get("url").asString()).getPath();
        Api host = team.api().as("");
        Api github = host.withHeader("X-Hub-Signature-256", "sha256=" + sign(secret, PUSH));

        host.post(path, PUSH).refused(401);
        github.post(path, PUSH + " ").refused(401);
        github.post("/hooks/sources/src_00000000000000000000", PUSH).refused(401);
        host.withHeader("X-Gitea-Signature", sign(replaced, PUSH))
                .post(path, PUSH)
                .refused(401);
        host.withHeader("X-Gitlab-Token", replaced).post(path, PUSH).refused(401);
        assertThat(team.api().get(source).text()).doesNotContain("lastSync", secret);

        String form = "payload=%7B%7D";
        List<Supplier<Reply>> deliveries = List.of(
                delivery(github, path, PUSH),
                delivery(host.withHeader("X-Gitea-Signature", sign(secret, PUSH)), path, PUSH),
                delivery(host.withHeader("X-Gitlab-Token", secret), path, PUSH),
                delivery(
                        host.withHeader("X-Hub-Signature-256", "sha256=" + sign(secret, form))
                                .withHeader("Content-Type", "application/x-www-form-urlencoded"),
                        path,
                        form));
        for (Supplier<Reply> delivery : deliveries) {
            String head = repository.commit();
            assertThat(delivery.get().status()).isEqualTo(202);
            awaitSync();
            assertThat(team.capsule(capsule).get("staleReasons").toString()).contains(head.substring(0, 10));
        }
        assertThat(team.api().list(team.path() + "/runs", "runs")).hasSize(2);

        new Cli(team).ok("sources", "webhook", sourceId, "--off");
        github.post(path, PUSH).refused(401);
    }

    private static Supplier<Reply> delivery(Api host, String path, String body) {
        return () -> host.post(path, body);
    }

    private static String sign(String secret, String body) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
        return HexFormat.of().formatHex(mac.doFinal(body.getBytes(UTF_8)));
    }

    private void awaitSync() {
        assertThat(team.api()
                        .get(source + Team.WAIT)
                        .ok()
                        .at("/source/lastSync/status")
                        .asString())
                .isEqualTo("succeeded");
    }

    private String installAt(String name, String ref) {
        return team.install(name, "", Map.of("source", Map.of("url", repository.url(), "ref", ref)))
                .capsuleId();
    }

    private String status(String id) {
        return team.capsule(id).get("status").asString();
    }
}
