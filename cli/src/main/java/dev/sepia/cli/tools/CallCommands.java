package dev.sepia.cli.tools;

import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Newest;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.client.UserFiles;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** The audit of calls, and the policy over them. */
final class CallCommands {
    private CallCommands() {}

    @Command(name = "calls", description = "List recent calls: your own, or everyone's if you are an admin.")
    static final class ListCalls extends ClientCommand {
        @Mixin
        Newest newest = new Newest();

        @Override
        protected Exit run(Session session) {
            newest.list(
                    session,
                    "/workspaces/" + session.workspace() + "/calls",
                    "calls",
                    List.of("ID", "TIME", "CALLER", "TOOL", "DECISION", "OUTCOME", "MS"),
                    call -> List.of(
                            Json.text(call, "id"),
                            Cells.time(Json.text(call, "startedAt")),
                            session.nameIn(call, "principalId"),
                            Shown.tool(call),
                            Cells.status(Json.text(call, "decision")),
                            Cells.status(Json.text(call, "outcome")),
                            Json.text(call, "durationMs")));
            return Exit.OK;
        }
    }

    @Command(name = "policy", description = "Print the call policy, or replace it. Replacing needs an owner.")
    static final class Policy extends ClientCommand {
        @Parameters(paramLabel = "FILE", arity = "0..1", description = "The new policy, as JSON.")
        @Nullable
        Path file;

        @Override
        protected Exit run(Session session) throws IOException {
            String path = "/workspaces/" + session.workspace() + "/call-policy";
            JsonNode policy = (file == null
                            ? session.api().get(path)
                            : session.api().put(path, UserFiles.jsonObject(file)))
                    .path("callPolicy");
            session.document(policy);
            return Exit.OK;
        }
    }
}
