package dev.sepia.cli.run;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "recover",
        description = {
            "Plan the import of what a killed apply left out of state.",
            "It proposes the ids that the apply reported."
        },
        footer = {"", "Example:", "  sepia recover RUN --import aws_instance.web i-0abc --skip random_pet.name"})
public final class RecoverCommand extends RunCommand {
    @Option(
            names = "--import",
            arity = "2",
            paramLabel = "ADDRESS ID",
            hideParamSyntax = true,
            description = "Add a resource, or correct its id.")
    List<String> corrections = new ArrayList<>();

    @Option(names = "--skip", paramLabel = "ADDRESS", description = "Do not import this resource.")
    List<String> skipped = new ArrayList<>();

    @Mixin
    Consent consent = new Consent();

    @Override
    Run meant(Session session, String runs) {
        return only(listed(session, runs).filter(Run::isApply).limit(1), "apply");
    }

    @Override
    protected Exit run(Session session) throws IOException, InterruptedException {
        Map<String, String> ids = new LinkedHashMap<>();
        for (JsonNode resource :
                Run.fetch(session.api(), id(session)).json().path("recovery").path("unrecorded")) {
            ids.put(Json.text(resource, "address"), Json.text(resource, "id"));
        }
        for (int index = 0; index < corrections.size(); index += 2) {
            ids.put(corrections.get(index), corrections.get(index + 1));
        }
        for (String address : skipped) {
            if (ids.remove(address) == null) {
                throw Exit.USAGE.because(address + " is not among the unrecorded resources. `sepia runs show "
                        + id(session) + "` lists them.");
            }
        }
        ObjectNode request = Json.object();
        ArrayNode imports = request.putArray("imports");
        ids.forEach((address, resourceId) -> {
            session.terminal().err().line("Importing ", address, " with id ", resourceId);
            imports.addObject().put("address", address).put("id", resourceId);
        });
        return new Change(session)
                .carryOut(Run.in(session.api().post(Run.path(id(session)) + "/recover", request)), consent);
    }
}
