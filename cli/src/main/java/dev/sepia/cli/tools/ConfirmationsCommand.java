package dev.sepia.cli.tools;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Printer;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "confirmations",
        description = "Decide the tool calls that wait for a person.",
        subcommands = {
            ConfirmationsCommand.ListConfirmations.class,
            ConfirmationsCommand.Show.class,
            ConfirmationsCommand.Approve.class,
            ConfirmationsCommand.Deny.class
        },
        footer = {"", "Examples:", "  sepia confirmations list", "  sepia confirmations approve ID"})
public final class ConfirmationsCommand {
    @Command(name = "list", description = "List the calls that wait.")
    static final class ListConfirmations extends ClientCommand {
        @Option(names = "--all", description = "Also those of the last day that were decided or have expired.")
        boolean all;

        @Override
        protected Exit run(Session session) {
            String path = "/workspaces/" + session.workspace() + "/confirmations" + (all ? "" : "?status=pending");
            session.list(
                    "confirmations",
                    session.api().list(path, "confirmations").toList(),
                    List.of("ID", "CALLER", "TOOL", "STATUS", "EXPIRES"),
                    confirmation -> List.of(
                            Json.text(confirmation, "id"),
                            session.nameIn(confirmation, "principalId"),
                            Shown.tool(confirmation),
                            Cells.status(Json.text(confirmation, "status")),
                            Cells.time(Json.text(confirmation, "expiresAt"))));
            return Exit.OK;
        }
    }

    abstract static class OnOne extends ClientCommand {
        @Parameters(paramLabel = "CONFIRMATION", description = "As `sepia confirmations list` shows it.")
        String id = "";

        String path() {
            return "/confirmations/" + Api.escape(id.strip());
        }
    }

    @Command(name = "show", description = "Show a call with its arguments.")
    static final class Show extends OnOne {
        @Override
        protected Exit run(Session session) {
            JsonNode reply = session.api().get(path());
            session.result(reply, out -> show(session, out, reply.path("confirmation")));
            return Exit.OK;
        }
    }

    @Command(name = "approve", description = "Let a call run once. Needs another credential than the one that made it.")
    static final class Approve extends OnOne {
        @Override
        protected Exit run(Session session) throws IOException {
            show(session, session.forPeople(), session.api().get(path()).path("confirmation"));
            Shown.askIfAttended(session, "Let this call run?");
            session.result(
                    session.api().post(path() + "/approve"),
                    out -> out.line("Approved. The call runs when the agent makes it again."));
            return Exit.OK;
        }
    }

    @Command(name = "deny", description = "Refuse a call.")
    static final class Deny extends OnOne {
        @Override
        protected Exit run(Session session) {
            session.result(session.api().post(path() + "/deny"), out -> out.line("Denied."));
            return Exit.OK;
        }
    }

    private static void show(Session session, Printer out, JsonNode confirmation) {
        Cells.fields(
                out,
                List.of(
                        List.of("Tool", Shown.tool(confirmation)),
                        List.of(
                                "Caller",
                                session.nameIn(confirmation, "principalId") + " with "
                                        + Json.text(confirmation, "credentialId")),
                        List.of("Status", Cells.status(Json.text(confirmation, "status")))));
        out.paragraph("", Shown.json(confirmation.path("arguments")));
    }
}
