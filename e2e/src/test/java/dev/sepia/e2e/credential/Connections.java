package dev.sepia.e2e.credential;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.Team;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** The requests that stories about credentials share. */
record Connections(Team team) {
    Reply post(Map<String, ?> fields) {
        var body = new HashMap<String, Object>(fields);
        body.put("workspaceId", team.workspaceId());
        return team.api().post("/connections", body);
    }

    /** Returns its id. */
    @CanIgnoreReturnValue
    String store(Map<String, ?> fields) {
        return post(fields).ok("connection").get("id").asString();
    }

    String storeEnvironment(Map<String, String> values) {
        return store(Map.of("values", values));
    }

    @CanIgnoreReturnValue
    String storeToken(Object urlPrefix, String token) {
        return store(Map.of(
                "scopeHints", Map.of("urlPrefix", urlPrefix.toString()),
                "values", Map.of("username", "bot", "token", token)));
    }

    Reply replace(String id, Map<String, String> values) {
        return team.api().put("/connections/" + id + "/values", Map.of("values", values));
    }

    Reply bind(String capsule, String... ids) {
        return team.api()
                .put(
                        "/capsules/" + capsule + "/provider-bindings",
                        Map.of(
                                "bindings",
                                Stream.of(ids)
                                        .map(id -> Map.of("connectionId", id))
                                        .toList()));
    }

    /** The part of an install's body that binds these connections. */
    static Map<String, Object> binding(String... ids) {
        return Map.of("options", Map.of("providerBindingConnectionIds", List.of(ids)));
    }

    /** A value that occurs nowhere else, and that no scanner would take for a secret by its shape. */
    static String marker() {
        return "marker" + UUID.randomUUID().toString().substring(0, 8) + "x";
    }
}
