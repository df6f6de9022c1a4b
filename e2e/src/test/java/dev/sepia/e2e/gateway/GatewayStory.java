package dev.sepia.e2e.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.e2e.stack.Cluster;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Stack;
import dev.sepia.e2e.stack.Team;
import dev.sepia.gateway.catalog.Catalog;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;

/** A Workspace of its own, and short ways to put servers into it. */
@Timeout(180)
abstract class GatewayStory {
    /** A story that waited longer would pass without a server's announcement, as the gateway asks again by itself. */
    static final Duration BEFORE_A_LIST_IS_OLD = Catalog.FRESH_FOR.minusSeconds(10);

    final Stack stack;
    final Team team;
    final Agent agent;

    private final List<ScriptedServer> servers = new ArrayList<>();

    GatewayStory() {
        this(DevStack.shared());
    }

    GatewayStory(Stack stack) {
        this.stack = stack;
        team = stack.newTeam();
        agent = Agent.of(team);
    }

    @AfterEach
    void stopServers() {
        servers.forEach(ScriptedServer::close);
    }

    ScriptedServer server(String... tools) throws IOException {
        servers.add(new ScriptedServer(stack instanceof Cluster, tools));
        return servers.getLast();
    }

    /** Declares an Interface that every member may use, and returns its id. */
    @CanIgnoreReturnValue
    String offer(String name, String endpoint) {
        String id = declare(name, endpoint);
        grant(id, "Role", "viewer", "none");
        return id;
    }

    String declare(String name, String endpoint) {
        return team.api()
                .post("/interfaces", """
                        {"workspaceId": "%1$s", "name": "%2$s", "ownerRef": {"kind": "Workspace", "id": "%1$s"},
                         "spec": {"type": "mcp.server", "version": "2025-11-25", "document": {"transport": "streamable-http"},
                                  "inputs": {"endpoint": {"source": "literal", "value": "%3$s"}},
                                  "access": {"visibility": "workspace", "resourceUriInput": "endpoint"}}}""".formatted(team.workspaceId(), name, endpoint))
                .ok()
                .at("/metadata/id")
                .asString();
    }

    /** Returns the binding's path. */
    @CanIgnoreReturnValue
    String grant(String interfaceId, String kind, String subject, String delivery) {
        String bindings = "/interfaces/" + interfaceId + "/bindings";
        Map<String, ?> terms = Map.of(
                "subjectRef", Map.of("kind", kind, "id", subject),
                "permissions", List.of("mcp.invoke"),
                "delivery", Map.of("type", delivery));
        return bindings + "/"
                + team.api().post(bindings, terms).ok().at("/metadata/id").asString();
    }

    /** Oldest first. */
    List<JsonNode> calls() {
        return team.api().list(team.path() + "/calls", "calls").reversed();
    }

    /** One field of each call's audit record. */
    List<String> audited(String field) {
        return calls().stream().map(call -> call.path(field).asString("")).toList();
    }

    List<JsonNode> held() {
        return team.api().list(team.path() + "/tool-reviews?status=held", "toolReviews").stream()
                .map(review -> team.api()
                        .get("/tool-reviews/" + review.get("id").asString())
                        .ok("toolReview"))
                .toList();
    }

    void decide(JsonNode review, String decision) {
        team.api()
                .post("/tool-reviews/" + review.get("id").asString() + "/" + decision)
                .ok();
    }

    /** Changes the ledger, to let time pass. */
    void execute(String sql) throws SQLException {
        try (Connection database = stack.database();
                PreparedStatement statement = database.prepareStatement(sql)) {
            statement.setString(1, team.workspaceId());
            assertThat(statement.executeUpdate()).isPositive();
        }
    }
}
