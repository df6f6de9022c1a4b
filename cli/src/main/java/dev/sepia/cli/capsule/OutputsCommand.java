package dev.sepia.cli.capsule;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "outputs",
        description = "Print a Capsule's Outputs, or the bare value of one.",
        footer = {"", "Examples:", "  sepia outputs notes", "  sepia outputs notes mcp_url"})
public final class OutputsCommand extends CapsuleCommand {
    @Parameters(index = "1", arity = "0..1", paramLabel = "NAME", description = "Only this Output.")
    @Nullable
    String name;

    @Override
    protected Exit run(Session session) {
        JsonNode outputs = session.api().get(path(session) + "/outputs").at("/output/workspaceOutputs");
        if (name == null) {
            List<List<String>> rows = outputs.propertyStream()
                    .map(it -> List.of(it.getKey(), Json.display(it.getValue())))
                    .toList();
            session.result(outputs.isObject() ? outputs : Json.object(), out -> {
                if (session.terminal().isAttended()) {
                    out.table(rows);
                } else {
                    rows.forEach(out::tabbed);
                }
            });
            return Exit.OK;
        }
        JsonNode value = outputs.path(name);
        if (value.isMissingNode()) {
            throw Exit.FAILED.because(
                    "%s shows no Output named %s. A sensitive one is never shown. See `sepia outputs %1$s`."
                            .formatted(nameOrId, name));
        }
        session.result(value, out -> out.paragraph("", Json.display(value)));
        return Exit.OK;
    }
}
