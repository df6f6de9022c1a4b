package dev.sepia.cli.capsule;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.run.Change;
import dev.sepia.cli.run.Consent;
import dev.sepia.cli.run.Run;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "update",
        description = {
            "Plan and apply a Capsule's newest commit, or another ref.",
            "Variables keep their values unless you set them."
        },
        footer = {"", "Example:", "  sepia update notes --ref v2 --var port=7500"})
public final class UpdateCommand extends CapsuleCommand {
    @Mixin
    PlanOptions options = new PlanOptions();

    @Option(names = "--unset", paramLabel = "NAME", description = "Return a variable to its default.")
    List<String> unset = new ArrayList<>();

    @Mixin
    Consent consent = new Consent();

    @Override
    protected Exit run(Session session) throws IOException, InterruptedException {
        JsonNode capsule = session.capsule(nameOrId);
        ObjectNode request = options.request(
                Json.text(capsule, "name"),
                () -> session.api()
                        .get("/capsule-configs/" + Json.text(capsule, "installConfigId"))
                        .path("installConfig"));
        unset.forEach(request.withObjectProperty("variables")::putNull);
        if (options.ref != null) {
            request.put("ref", options.ref);
        }
        return new Change(session)
                .carryOut(
                        Run.in(session.api().post("/capsules/" + Json.text(capsule, "id") + "/plan", request)),
                        consent);
    }
}
