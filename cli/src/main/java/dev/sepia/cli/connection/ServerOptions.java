package dev.sepia.cli.connection;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.UserFiles;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

/** How Sepia authenticates to a server. Secrets come from files, because other users and the shell's history see arguments. */
final class ServerOptions {
    @Option(
            names = "--auth",
            paramLabel = "KIND",
            description = "none, header or oauth. Default: found out from the server.")
    @Nullable
    String authentication;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "A key that everybody's calls carry, as a bearer token. /dev/stdin reads a pipe.")
    @Nullable
    Path tokenFile;

    @Option(
            names = "--header",
            paramLabel = "NAME",
            description = "Send the file's text as this header, with nothing before it.")
    @Nullable
    String header;

    @Option(names = "--client-id", paramLabel = "ID", description = "An OAuth client that you have registered by hand.")
    @Nullable
    String clientId;

    @Option(names = "--client-secret-file", paramLabel = "FILE", description = "That client's secret.")
    @Nullable
    Path clientSecretFile;

    @Option(names = "--register", description = "Register a new OAuth client dynamically.")
    boolean register;

    ObjectNode request() throws IOException {
        if ((header != null && tokenFile == null) || (clientSecretFile != null && clientId == null)) {
            throw Exit.USAGE.because("--header needs --token-file, and --client-secret-file needs --client-id.");
        }
        ObjectNode request = Json.object();
        if (authentication != null) {
            request.put("authentication", authentication.strip().toLowerCase(Locale.ROOT));
        }
        if (tokenFile != null) {
            String text = UserFiles.text(tokenFile).strip();
            request.putObject("header")
                    .put("name", requireNonNullElse(header, "Authorization"))
                    .put("value", header == null ? text.replaceFirst("(?i)^(bearer +)?(?=.)", "Bearer ") : text);
        }
        if (clientId != null) {
            ObjectNode client = request.putObject("client").put("id", clientId);
            if (clientSecretFile != null) {
                client.put("secret", UserFiles.text(clientSecretFile));
            }
        }
        return register ? request.put("register", true) : request;
    }
}
