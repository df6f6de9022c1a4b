package dev.sepia.cli.credential;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.client.UserFiles;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

/** Where a credential's values are. Arguments name places only, because other users and the shell's history see them. */
final class ValueOptions {
    private static final Pattern FILE = Pattern.compile("(?:(\\w+)=)?(.+)", Pattern.DOTALL);

    @Option(
            names = "--env",
            paramLabel = "NAME",
            split = ",",
            description = "Take this variable from your environment.")
    List<String> variables = new ArrayList<>();

    @Option(names = "--env-file", paramLabel = "FILE", description = "Take the NAME=VALUE lines of this file.")
    @Nullable
    Path envFile;

    @Option(
            names = "--file",
            paramLabel = "[NAME=]FILE",
            description = "Give Runs this file, with its path in the variable NAME.")
    List<String> files = new ArrayList<>();

    @Option(
            names = "--not-secret",
            paramLabel = "NAME",
            split = ",",
            description = "A variable or file that logs and Outputs may show.")
    List<String> notSecret = new ArrayList<>();

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "For Git over HTTPS or a registry: the token. /dev/stdin reads a pipe.")
    @Nullable
    Path tokenFile;

    @Option(
            names = "--username",
            paramLabel = "NAME",
            description = "For Git over HTTPS, if the server asks for a particular one.")
    @Nullable
    String username;

    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            description = "For Git over SSH: a private key without a passphrase.")
    @Nullable
    Path keyFile;

    @Option(
            names = "--known-hosts",
            paramLabel = "FILE",
            description = "For Git over SSH: the server's lines of a known_hosts file.")
    @Nullable
    Path knownHosts;

    ObjectNode request(Session session) throws IOException {
        ObjectNode request = Json.object();
        ObjectNode values = request.putObject("values");
        if (envFile != null) {
            EnvFile.read(envFile).forEach(values::put);
        }
        for (String name : variables) {
            values.put(name.strip(), fromEnvironment(session, name.strip()));
        }
        if (username != null) {
            values.put("username", username);
        }
        putContent(values, "token", tokenFile);
        putContent(values, "privateKey", keyFile);
        putContent(values, "knownHosts", knownHosts);
        for (String typed : files) {
            request.withArrayProperty("files").add(file(typed));
        }
        notSecret.forEach(name -> request.withArrayProperty("notSecret").add(name.strip()));
        return request;
    }

    /** Does not repeat what was typed unless it looks like a name, since {@code --env $TOKEN} is an easy slip. */
    private static String fromEnvironment(Session session, String name) {
        return session.shell()
                .variable(name)
                .orElseThrow(() -> Exit.USAGE.because(
                        name.matches("[A-Z][A-Z0-9]*(_[A-Z0-9]+)+")
                                ? name + " is not set. Export it first."
                                : "--env takes the name of an exported variable, never its value."));
    }

    private static void putContent(ObjectNode values, String name, @Nullable Path file) throws IOException {
        if (file != null) {
            values.put(name, UserFiles.text(file));
        }
    }

    private static ObjectNode file(String typed) throws IOException {
        Matcher parts = FILE.matcher(typed);
        if (!parts.matches()) {
            throw Exit.USAGE.because("--file needs a file.");
        }
        // A shell leaves the tilde of NAME=~/key.json alone when it follows an option.
        Path file = Path.of(
                parts.group(2).replaceFirst("^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home"))));
        String content = UserFiles.text(file);
        ObjectNode entry = Json.object()
                .put("path", String.valueOf(file.getFileName()).replaceAll("[^\\w.-]", "_"))
                .put("content", content);
        return parts.group(1) == null ? entry : entry.put("envName", parts.group(1));
    }
}
