package dev.sepia.cli.credential;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The Workspace's connections, by the names that people type. */
public final class StoredCredentials {
    private final List<JsonNode> all;

    public StoredCredentials(Session session) {
        all = session.api()
                .list("/connections?workspaceId=" + session.workspace(), "connections")
                .toList();
    }

    /** A revoked connection gives up its name to a later one. */
    public String id(String nameOrId) {
        return all.stream()
                .filter(connection -> isCalled(connection, nameOrId))
                .min(Comparator.comparing(StoredCredentials::isRevoked))
                .map(connection -> Json.text(connection, "id"))
                .orElseThrow(() -> Exit.FAILED.because(
                        "No credential is named " + nameOrId + ". `sepia credentials list` shows them."));
    }

    Stream<JsonNode> stream() {
        return all.stream();
    }

    static boolean isCalled(JsonNode connection, String nameOrId) {
        return Json.text(connection, "id").equals(nameOrId.strip())
                || Json.text(connection, "displayName").equalsIgnoreCase(nameOrId.strip());
    }

    static boolean isRevoked(JsonNode connection) {
        return Json.text(connection, "status").equals("revoked");
    }
}
