package dev.sepia.e2e.gateway;

import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.gateway.Agent.Messages;
import dev.sepia.e2e.stack.Cluster;
import dev.sepia.e2e.stack.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** More clients want to hear of changes than a server has places, and it still serves calls. */
class ManyListenersTest extends GatewayStory {
    private static final int PLACES = 8;
    private static final String LISTEN = Agent.request(
            "subscriptions/listen", "{'notifications':{'toolsListChanged':true}," + Agent.statelessMeta("{}") + "}");

    private final List<Messages> streams = new ArrayList<>();

    ManyListenersTest() {
        super(Cluster.shared());
    }

    @Test
    void listenersLeaveAQuarterOfThePlacesAndGiveTheirsBack() throws Exception {
        ScriptedServer tools = server("find");
        offer("notes", tools.endpoint());
        JsonNode issued = team.api()
                .post("/tokens", Map.of("name", "agents", "scope", "read"))
                .ok();
        var small = Cluster.shared().startServer(_ -> Map.of("SEPIA_MAX_REQUESTS", Integer.toString(PLACES)));
        Agent crowd = new Agent(team.api().as(issued.get("secret").asString()), agent.path()).at(small.url());
        Agent late = Agent.of(team.join("member")).at(small.url());
        try {
            int listening = 0;
            for (int client = 0; client < PLACES; client++) {
                listening += listens(crowd) ? 1 : 0;
            }
            assertThat(listening).isEqualTo(6);

            Reply refusal = late.with("Accept", "text/event-stream").api().get(late.path());
            assertThat(refusal.refused(503)).contains("as many streams as it can hold");
            assertThat(refusal.header("Retry-After")).isEqualTo("1");
            late.call("notes__find");
            assertThat(tools.calls).hasSize(1);

            team.api().delete("/tokens/" + issued.at("/token/id").asString()).ok();
            offer("more", tools.endpoint() + "/more");
            await("a free place").until(() -> listens(late));
        } finally {
            streams.forEach(Messages::close);
            small.process().close();
        }
    }

    private boolean listens(Agent client) throws Exception {
        streams.add(client.stateless("subscriptions/listen", "none").open(LISTEN));
        return streams.getLast().next().has("method");
    }
}
