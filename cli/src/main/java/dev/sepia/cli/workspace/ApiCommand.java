package dev.sepia.cli.workspace;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.client.UserFiles;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "api",
        description = {
            "Make any request to the REST API, and print the reply.",
            "In PATH, {workspace} stands for the id of your Workspace."
        },
        footer = {
            "",
            "Examples:",
            "  sepia api /workspaces/{workspace}/graph",
            "  sepia api /principals --data '{\"name\": \"CI\"}'"
        })
public final class ApiCommand extends ClientCommand {
    @Parameters(index = "0", paramLabel = "PATH", description = "Under /api/v1, with its query.")
    String typed = "";

    @Option(
            names = {"-X", "--method"},
            paramLabel = "METHOD",
            description = "GET, POST, PUT, PATCH or DELETE. By default GET, or POST with a body.")
    @Nullable
    String method;

    @Option(
            names = {"-d", "--data"},
            paramLabel = "JSON",
            description = "The body, or @FILE to read it from a file.")
    @Nullable
    String data;

    @Override
    protected Exit run(Session session) throws IOException, InterruptedException {
        String path = path(session);
        ObjectNode body = data == null
                ? Json.object()
                : data.startsWith("@")
                        ? UserFiles.jsonObject(Path.of(data.substring(1)))
                        : Json.parseObject(data, "--data");
        String verb = method != null ? method.strip().toUpperCase(Locale.ROOT) : data == null ? "GET" : "POST";
        if (data != null && Set.of("GET", "DELETE").contains(verb)) {
            throw Exit.USAGE.because("A " + verb + " has no body.");
        }
        Api api = session.api();
        JsonNode reply = switch (verb) {
            case "GET" -> api.get(path);
            case "POST" -> api.post(path, body);
            case "PUT" -> api.put(path, body);
            case "PATCH" -> api.patch(path, body);
            case "DELETE" -> api.delete(path);
            default -> throw Exit.USAGE.because("--method must be GET, POST, PUT, PATCH or DELETE.");
        };
        if (!reply.isMissingNode()) {
            session.document(reply);
        }
        return Exit.OK;
    }

    private String path(Session session) {
        String path = "/" + typed.strip().replaceFirst("^/?(api/v1/)?", "");
        if (path.contains("{workspace}")) {
            path = path.replace("{workspace}", session.workspace());
        }
        if (path.contains("://") || !path.matches("([\\w.~/?&=:@,+*-]|%\\p{XDigit}{2})++")) {
            throw Exit.USAGE.because("PATH must be a path such as /me, with any special character written as %XX.");
        }
        return path;
    }
}
