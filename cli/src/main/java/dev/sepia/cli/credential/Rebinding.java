package dev.sepia.cli.credential;

import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Changes which credentials a Capsule's Runs get, and names those that it then has. */
abstract class Rebinding extends ClientCommand {
    @Parameters(index = "0", paramLabel = "CAPSULE", description = "Its name or id.")
    String capsule = "";

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "CREDENTIAL", description = "Names or ids.")
    List<String> names = new ArrayList<>();

    /** The ids that the Capsule is to have. */
    abstract Stream<String> change(List<JsonNode> bound, StoredCredentials stored);

    @Command(name = "bind", description = "Give credentials to a Capsule's Runs. Revoked ones are unbound.")
    static final class Bind extends Rebinding {
        @Override
        Stream<String> change(List<JsonNode> bound, StoredCredentials stored) {
            return Stream.concat(liveIds(bound.stream()), names.stream().map(stored::id));
        }
    }

    @Command(name = "unbind", description = "Take credentials from a Capsule's Runs. Revoked ones go too.")
    static final class Unbind extends Rebinding {
        @Override
        Stream<String> change(List<JsonNode> bound, StoredCredentials stored) {
            List<JsonNode> kept = new ArrayList<>(bound);
            for (String name : names) {
                if (!kept.removeIf(connection -> StoredCredentials.isCalled(connection, name))) {
                    throw Exit.FAILED.because("%s is not bound to %s. See `sepia credentials list --capsule %2$s`."
                            .formatted(name, capsule));
                }
            }
            return liveIds(kept.stream());
        }
    }

    @Override
    protected Exit run(Session session) {
        String id = session.capsuleId(capsule);
        var stored = new StoredCredentials(session);
        ObjectNode request = Json.object();
        ArrayNode bindings = request.putArray("bindings");
        change(boundTo(session, id, stored.stream()), stored)
                .forEach(connection -> bindings.addObject().put("connectionId", connection));
        List<JsonNode> bound = named(session.api().put(path(id), request), stored.stream());
        if (session.wantsJson()) {
            CredentialsCommand.show(session, bound);
        } else {
            String given = bound.stream()
                    .map(connection -> Json.text(connection, "displayName"))
                    .collect(Collectors.joining(", "));
            session.terminal()
                    .out()
                    .line("The Runs of ", capsule, " now get ", given.isEmpty() ? "no credentials" : given, ".");
        }
        return Exit.OK;
    }

    static List<JsonNode> boundTo(Session session, String capsuleId, Stream<JsonNode> stored) {
        return named(session.api().get(path(capsuleId)), stored);
    }

    private static List<JsonNode> named(JsonNode reply, Stream<JsonNode> stored) {
        List<JsonNode> ids = reply.findValues("connectionId");
        return stored.filter(connection -> ids.contains(connection.path("id"))).toList();
    }

    private static Stream<String> liveIds(Stream<JsonNode> connections) {
        return connections
                .filter(connection -> !StoredCredentials.isRevoked(connection))
                .map(connection -> Json.text(connection, "id"));
    }

    private static String path(String capsuleId) {
        return "/capsules/" + capsuleId + "/provider-bindings";
    }
}
