package dev.sepia.cli.capsule;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.run.Change;
import dev.sepia.cli.run.Consent;
import dev.sepia.cli.run.Run;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;

@Command(
        name = "destroy",
        description = "Destroy a Capsule's resources and retire its Interfaces.",
        footer = {"", "Example:", "  sepia destroy notes"})
public final class DestroyCommand extends CapsuleCommand {
    @Mixin
    Consent consent = new Consent();

    @Override
    protected Exit run(Session session) throws IOException, InterruptedException {
        JsonNode capsule = session.capsule(nameOrId);
        String name = Json.text(capsule, "name");
        if (!capsule.has("currentStateVersionId")
                && !consent.isGiven(session.terminal(), name + " was never applied. Remove it?")) {
            throw Exit.FAILED.because(
                    name + " was never applied, so there is no plan to review. To remove it, add --yes.");
        }
        JsonNode removal = session.api().delete("/capsules/" + Json.text(capsule, "id"));
        if (removal.has("run")) {
            return new Change(session).carryOut(Run.in(removal), consent);
        }
        session.result(removal, out -> out.line("Removed ", name, ", which had no resources."));
        return Exit.OK;
    }
}
