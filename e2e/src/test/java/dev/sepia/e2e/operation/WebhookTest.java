package dev.sepia.e2e.operation;

import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.RunJson;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The operator's webhook hears of everything that awaits a person, and of nothing else. */
class WebhookTest extends Installation {
    @Test
    void aPlanThatWaitsIsAnnouncedUntilTheReceiverTakesItAndOneThatPolicyApprovesIsNot() {
        team.api()
                .patch(
                        team.path(),
                        Map.of(
                                "policy",
                                Map.of(
                                        "rules",
                                        List.of(Map.of(
                                                "name", "trusted",
                                                "result", "approve",
                                                "when", "capsule.name == 'trusted'")))))
                .ok();
        WEBHOOK.status = 503;
        RunJson approved = planGreeter("trusted").is("succeeded");
        RunJson waiting = planGreeter("greeter").is("waiting_approval");
        Receiver.Delivery refused = WEBHOOK.answered(503, waiting.id());
        WEBHOOK.status = 204;

        Receiver.Delivery taken = WEBHOOK.answered(204, waiting.id());

        assertThat(taken.id()).isEqualTo(refused.id());
        assertThat(taken.body()).isEqualTo(refused.body());
        assertThat(taken.body().get("type").asString()).isEqualTo("plan.waiting");
        assertThat(taken.body().at("/data/workspaceId").asString()).isEqualTo(team.workspaceId());
        assertThat(taken.body().get("text").asString())
                .contains("greeter", CLUSTER.operator().url() + "/runs/" + waiting.id());
        assertThat(WEBHOOK.about(approved.id())).isEmpty();
        await().until(() -> CLUSTER.history(taken.id()).contains("WORKFLOW_EXECUTION_COMPLETED"));
        assertThat(CLUSTER.history(taken.id())).doesNotContain("greeter", "secret-path");
    }

    @Test
    void aChangedToolAndThenItsCallAreAnnouncedWithoutTheirContent() {
        try (var server = CountingMcpServer.overTls()) {
            installCounter(server);
            assertThat(listTools()).hasSize(1);
            server.becomeDestructive();
            assertThat(listTools()).isEmpty();
            JsonNode review = team.api()
                    .list(team.path() + "/tool-reviews?status=held", "toolReviews")
                    .getFirst();
            team.api()
                    .post("/tool-reviews/" + review.get("id").asString() + "/approve")
                    .ok();

            String confirmation =
                    count().at("/_meta/dev.sepia~1confirmation/id").asString();

            JsonNode tools =
                    WEBHOOK.answered(204, review.get("serverId").asString()).body();
            JsonNode call = WEBHOOK.answered(204, confirmation).body();
            assertThat(tools.get("type").asString()).isEqualTo("tools.waiting");
            assertThat(call.get("type").asString()).isEqualTo("call.waiting");
            assertThat(tools + " " + call).contains("counter").doesNotContain("destructiveHint", "private");
        }
    }
}
