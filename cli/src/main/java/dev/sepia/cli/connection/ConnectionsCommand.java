package dev.sepia.cli.connection;

import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Printer;
import dev.sepia.cli.shell.Style;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "connections",
        description = "Add external MCP servers to the gateway, and sign in to them.",
        subcommands = {
            ConnectionsCommand.ListConnections.class,
            ConnectionsCommand.Add.class,
            ConnectionsCommand.Check.class,
            ConnectionsCommand.SignIn.class,
            ConnectionsCommand.SignOut.class,
            ConnectionsCommand.Update.class,
            ConnectionsCommand.SetRole.class,
            ConnectionsCommand.Remove.class
        })
public final class ConnectionsCommand {
    private static final String ONE = "mcpConnection";

    @Command(name = "list", description = "List the Workspace's Connections.")
    static final class ListConnections extends ClientCommand {
        @Override
        protected Exit run(Session session) {
            session.list(
                    "mcpConnections",
                    all(session).toList(),
                    List.of("NAME", "URL", "AUTHENTICATION", "ROLE", "ID"),
                    connection -> List.of(
                            Json.text(connection, "name"),
                            Json.text(connection, "url"),
                            authentication(connection),
                            Json.text(connection, "role"),
                            Json.text(connection, "id")));
            return Exit.OK;
        }

        private static Object authentication(JsonNode connection) {
            if (!connection.has("oauth")) {
                return Json.text(connection, "authentication");
            }
            if (!connection.has("signIn")) {
                return Style.YELLOW.on("oauth, not signed in");
            }
            return connection.at("/signIn/missingScopes").isEmpty()
                    ? "oauth, signed in"
                    : Style.YELLOW.on("oauth, needs more access");
        }
    }

    @Command(
            name = "add",
            description = "Add a server. Its tools wait for review.",
            footer = {
                "",
                "Examples:",
                "  sepia connections add tracker https://mcp.tracker.example.test/mcp",
                "  sepia connections add search https://search.example.test/mcp \\",
                "      --header X-Api-Key --token-file key.txt"
            })
    static final class Add extends ClientCommand {
        @Parameters(index = "0", paramLabel = "NAME", description = "What its tools' names start with.")
        String name = "";

        @Parameters(index = "1", paramLabel = "URL", description = "Its Streamable HTTP endpoint.")
        String url = "";

        @Option(
                names = "--role",
                paramLabel = "ROLE",
                description = "The least that a member needs to use it. Default: member.")
        String role = "member";

        @Mixin
        ServerOptions server = new ServerOptions();

        @Override
        protected Exit run(Session session) throws IOException {
            ObjectNode request = server.request()
                    .put("name", name)
                    .put("url", url)
                    .put("role", role.strip().toLowerCase(Locale.ROOT));
            return reportWithTools(session, "Added ", session.api().post(collection(session), request));
        }
    }

    @Command(
            name = "update",
            description = "Change a server's URL or credentials, or accept its new authorization server.")
    static final class Update extends OneConnection {
        @Option(
                names = "--url",
                paramLabel = "URL",
                description = "A new URL. A key must be given again, and everybody signs in again.")
        @Nullable
        String url;

        @Mixin
        ServerOptions server = new ServerOptions();

        @Override
        protected Exit run(Session session) throws IOException {
            ObjectNode request = server.request();
            return reportWithTools(
                    session,
                    "Updated ",
                    session.api()
                            .put(path(find(session)) + "/server", url == null ? request : request.put("url", url)));
        }
    }

    @Command(name = "set-role", description = "Set the role that a member needs to use a server.")
    static final class SetRole extends OneConnection {
        @Parameters(index = "1", paramLabel = "ROLE", description = "viewer, member, admin or owner.")
        String role = "";

        @Override
        protected Exit run(Session session) {
            return report(
                    session,
                    "Set the role of ",
                    session.api()
                            .put(
                                    path(find(session)) + "/role",
                                    Json.object().put("role", role.strip().toLowerCase(Locale.ROOT))));
        }
    }

    @Command(name = "check", description = "Ask a server for its tools, as you. Exits with 1 if it lists none to you.")
    static final class Check extends OneConnection {
        @Override
        protected Exit run(Session session) {
            JsonNode reply = session.api().post(path(find(session)) + "/check");
            session.result(reply, out -> show(out, reply.path("check")));
            return reply.path("check").has("problem") ? Exit.FAILED : Exit.OK;
        }
    }

    @Command(name = "sign-in", description = "Print the link at which you sign in to a server.")
    static final class SignIn extends OneConnection {
        @Override
        protected Exit run(Session session) {
            JsonNode connection = find(session);
            if (!connection.has("oauth")) {
                throw Exit.FAILED.because(
                        Json.text(connection, "name") + " does not use OAuth, so nobody signs in to it.");
            }
            String link = session.api().url() + "/connections/" + Json.text(connection, "id") + "/sign-in";
            session.result(Json.object().put("url", link), out -> out.line("Open this link in your browser: ", link));
            return Exit.OK;
        }
    }

    @Command(name = "sign-out", description = "Delete and revoke your own tokens for a server.")
    static final class SignOut extends OneConnection {
        @Override
        protected Exit run(Session session) {
            return report(session, "Signed out of ", session.api().delete(path(find(session)) + "/sign-in"));
        }
    }

    @Command(name = "remove", description = "Remove a server, with its key and everybody's tokens.")
    static final class Remove extends OneConnection {
        @Override
        protected Exit run(Session session) {
            return report(session, "Removed ", session.api().delete(path(find(session))));
        }
    }

    abstract static class OneConnection extends ClientCommand {
        @Parameters(index = "0", paramLabel = "CONNECTION", description = "Its name or id.")
        String nameOrId = "";

        JsonNode find(Session session) {
            String wanted = nameOrId.strip().toLowerCase(Locale.ROOT);
            return all(session)
                    .filter(connection -> List.of(Json.text(connection, "name"), Json.text(connection, "id"))
                            .contains(wanted))
                    .findFirst()
                    .orElseThrow(() -> Exit.FAILED.because(
                            "No Connection is named " + nameOrId + ". `sepia connections list` shows them."));
        }
    }

    private static Exit report(Session session, String done, JsonNode reply) {
        session.result(reply, out -> out.line(done, Json.text(reply.path(ONE), "name"), "."));
        return Exit.OK;
    }

    private static Exit reportWithTools(Session session, String done, JsonNode reply) {
        Exit exit = report(session, done, reply);
        show(
                session.forPeople(),
                session.api().post(path(reply.path(ONE)) + "/check").path("check"));
        return exit;
    }

    private static void show(Printer out, JsonNode check) {
        if (check.has("problem")) {
            out.line(Json.text(check, "problem"));
            return;
        }
        out.line("Tools ready: ", Json.text(check, "tools"), ". Held for review: ", Json.text(check, "held"), ".");
        if (check.path("held").asInt() > 0) {
            out.line("An admin reviews them with `sepia tools reviews`.");
        }
    }

    private static Stream<JsonNode> all(Session session) {
        return session.api().list(collection(session), "mcpConnections");
    }

    private static String collection(Session session) {
        return "/workspaces/" + session.workspace() + "/mcp-connections";
    }

    private static String path(JsonNode connection) {
        return "/mcp-connections/" + Json.text(connection, "id");
    }
}
