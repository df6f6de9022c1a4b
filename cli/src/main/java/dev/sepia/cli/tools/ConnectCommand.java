package dev.sepia.cli.tools;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.interfaces.Lookup;
import dev.sepia.cli.shell.Exit;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "connect",
        description = "Print the configuration of an MCP client for your tools.",
        footer = {"", "Example:", "  sepia connect claude-code > .mcp.json"})
public final class ConnectCommand extends ClientCommand {
    private static final String VARIABLE = "SEPIA_AGENT_TOKEN";
    private static final Map<String, Client> CLIENTS = Map.of(
            "claudecode", new Client(".mcp.json", "mcpServers", "${" + VARIABLE + "}"),
            "cursor", new Client(".cursor/mcp.json", "mcpServers", "${env:" + VARIABLE + "}"),
            "vscode", new Client(".vscode/mcp.json", "servers", "${env:" + VARIABLE + "}"));

    @Parameters(paramLabel = "CLIENT", description = "claude-code, cursor or vscode.")
    String name = "";

    @Option(
            names = "--interface",
            paramLabel = "INTERFACE",
            description = "One server, with its resources and prompts.")
    @Nullable
    String only;

    @Option(
            names = "--token",
            description = "Have the client read a token from " + VARIABLE + " instead of signing in.")
    boolean token;

    private record Client(String file, String key, String tokenReference) {}

    @Override
    protected Exit run(Session session) {
        Client client = CLIENTS.get(name.toLowerCase(Locale.ROOT).replaceAll("[ _-]", ""));
        if (client == null) {
            throw Exit.USAGE.because("CLIENT must be claude-code, cursor or vscode.");
        }
        String path = only == null
                ? "/workspaces/" + session.workspace()
                : "/interfaces/" + Api.escape(Lookup.interfaceId(session, only));
        // Refuses an id that names nothing, before it ends up in a file.
        var _ = session.api().get(path + (only == null ? "" : "?permission=mcp.invoke"));
        ObjectNode configuration = Json.object();
        ObjectNode server = configuration.putObject(client.key()).putObject("sepia");
        server.put("type", "http").put("url", session.api().url() + "/mcp" + path);
        if (token) {
            server.putObject("headers").put("Authorization", "Bearer " + client.tokenReference());
        }
        session.document(configuration);
        session.terminal()
                .err()
                .line(
                        "Put this in ",
                        client.file(),
                        token
                                ? ", and set " + VARIABLE + " to a token of the scope read, not to your own."
                                : ". The client will ask you to sign in.");
        return Exit.OK;
    }
}
