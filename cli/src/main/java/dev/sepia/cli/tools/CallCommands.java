package dev.sepia.cli.tools;

import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.client.UserFiles;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** The audit of calls, and the policy over them. */
final class CallCommands {
    private CallCommands() {}

    @Command(name = "calls", description = "List recent calls: your own, or everyone's if you are an admin.")
    static final class ListCalls extends ClientCommand {
        @Option(names = "--limit", paramLabel = "N", description = "How many. The default is 20.")
        int limit = 20;

        @Override
        protected Exit run(Session session) {
            if (limit < 1) {
                throw Exit.USAGE.because("--limit must be at least 1.");
            }
            session.list(
                    "calls",
                    session.api()
                            .list("/workspaces/" + session.workspace() + "/calls", "calls")
                            .limit(limit)
                            .toList(),
                    List.of("ID", "TIME", "CALLER", "TOOL", "DECISION", "OUTCOME", "MS"),
                    call -> List.of(
                            Json.text(call, "id"),
                            Cells.time(Json.text(call, "startedAt")),
                            Json.text(call, "principalId"),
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
            session.result(policy, out -> out.paragraph("", Json.pretty(policy)));
            return Exit.OK;
        }
    }
}
