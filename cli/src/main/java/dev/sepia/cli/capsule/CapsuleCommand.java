package dev.sepia.cli.capsule;

import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.util.List;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** A command about one Capsule. */
abstract class CapsuleCommand extends ClientCommand {
    @Parameters(index = "0", paramLabel = "CAPSULE", description = "Its name or id.")
    String nameOrId = "";

    String path(Session session) {
        return "/capsules/" + session.capsuleId(nameOrId);
    }

    List<JsonNode> stateVersions(Session session) {
        return session.api()
                .list(path(session) + "/state-versions", "stateVersions")
                .toList();
    }

    /** The id of this Capsule's StateVersion that has the given generation or id. */
    String stateVersionId(Session session, String generationOrId) {
        List<String> matching = stateVersions(session).stream()
                .filter(version -> Json.text(version, "id").equals(generationOrId)
                        || Json.text(version, "generation").equals(generationOrId))
                .map(version -> Json.text(version, "id"))
                .toList();
        if (matching.size() != 1) {
            throw Exit.FAILED.because(
                    "%s does not name one StateVersion of %s. Take an id from `sepia state list %2$s`."
                            .formatted(generationOrId, nameOrId));
        }
        return matching.getFirst();
    }
}
