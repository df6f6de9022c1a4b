package dev.sepia.cli.workspace;

import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.client.UserFiles;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "policy",
        description = {
            "Print the policy over plans, or replace it.",
            "Replacing needs an owner, and puts every waiting plan out of date."
        },
        footer = {"", "Examples:", "  sepia policy > policy.json", "  sepia policy policy.json"})
public final class PolicyCommand extends ClientCommand {
    @Parameters(paramLabel = "FILE", arity = "0..1", description = "The new policy, as JSON.")
    @Nullable
    Path file;

    @Override
    protected Exit run(Session session) throws IOException, InterruptedException {
        String path = "/workspaces/" + session.workspace();
        JsonNode reply = file == null
                ? session.api().get(path)
                : session.api().patch(path, Json.object().set("policy", UserFiles.jsonObject(file)));
        session.document(reply.at("/workspace/policy"));
        return Exit.OK;
    }
}
