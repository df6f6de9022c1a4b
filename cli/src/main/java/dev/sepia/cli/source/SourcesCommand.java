package dev.sepia.cli.source;

import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Ids;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Printer;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "sources",
        description = "Watch repositories for new commits.",
        subcommands = {SourcesCommand.ListSources.class, SourcesCommand.Sync.class, SourcesCommand.Webhook.class},
        footer = {"", "Example:", "  sepia sources sync notes"})
public final class SourcesCommand {

    @Command(name = "list", description = "List the repositories that the Workspace has installed from.")
    static final class ListSources extends ClientCommand {
        @Override
        protected Exit run(Session session) {
            session.list(
                    "sources",
                    session.api()
                            .list("/sources?workspaceId=" + session.workspace(), "sources")
                            .toList(),
                    List.of("URL", "POLLED", "WEBHOOK", "LAST SYNC", "AT", "ID"),
                    source -> List.of(
                            Json.text(source, "url"),
                            source.path("autoSync").asBoolean() ? "yes" : "no",
                            source.path("webhook").asBoolean() ? "yes" : "no",
                            Cells.status(Json.text(source.path("lastSync"), "status")),
                            Cells.time(Json.text(source.path("lastSync"), "finishedAt")),
                            Json.text(source, "id")));
            return Exit.OK;
        }
    }

    abstract static class SourceCommand extends ClientCommand {
        @Parameters(paramLabel = "SOURCE", description = "Its id, or a Capsule that was installed from it.")
        String source = "";

        String sourceId(Session session) {
            return Ids.isOf("src", source) ? source : Json.text(session.capsule(source), "sourceId");
        }
    }

    @Command(name = "sync", description = "Mark the Capsules whose ref has moved as stale. Applies nothing.")
    static final class Sync extends SourceCommand {
        @Override
        protected Exit run(Session session) {
            String id = sourceId(session);
            JsonNode reply = session.api().post("/sources/" + id + "/sync?wait=300");
            JsonNode sync = reply.path("run");
            if (!Json.text(sync, "status").equals("succeeded")) {
                throw Exit.FAILED.because(
                        sync.has("errorMessage")
                                ? Json.text(sync, "errorMessage")
                                : "The sync has not finished. `sepia sources list` will show how it went.");
            }
            session.result(reply, out -> showStale(session, Json.text(sync, "workspaceId"), id, out));
            return Exit.OK;
        }

        private static void showStale(Session session, String workspace, String source, Printer out) {
            out.line("Synced.");
            session.api()
                    .list("/workspaces/" + workspace + "/capsules?sourceId=" + source, "capsules")
                    .forEach(capsule -> capsule.path("staleReasons")
                            .forEach(reason ->
                                    out.line(Json.text(capsule, "name"), " is stale: ", Json.display(reason))));
        }
    }

    @Command(name = "webhook", description = "Print a webhook URL and a new secret, which replaces any earlier one.")
    static final class Webhook extends SourceCommand {
        @Option(names = "--off", description = "Turn the webhook off instead.")
        boolean off;

        @Override
        protected Exit run(Session session) {
            String path = "/sources/" + sourceId(session) + "/webhook";
            if (off) {
                session.result(session.api().delete(path), out -> out.line("The webhook is off."));
                return Exit.OK;
            }
            JsonNode reply = session.api().put(path, Json.object());
            JsonNode webhook = reply.path("webhook");
            session.result(
                    reply,
                    out -> Cells.fields(
                            out,
                            List.of(
                                    List.of("URL", Json.text(webhook, "url")),
                                    List.of("Secret", Json.text(webhook, "secret")))));
            return Exit.OK;
        }
    }
}
