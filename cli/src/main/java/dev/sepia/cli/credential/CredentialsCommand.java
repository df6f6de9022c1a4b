package dev.sepia.cli.credential;

import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Style;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "credentials",
        description = "Store and bind credentials for providers, Git and registries.",
        subcommands = {
            CredentialsCommand.ListCredentials.class,
            CredentialsCommand.Recipes.class,
            CredentialsCommand.Add.class,
            CredentialsCommand.Replace.class,
            CredentialsCommand.Revoke.class,
            Rebinding.Bind.class,
            Rebinding.Unbind.class
        },
        footer = {"", "Examples:", "  sepia credentials recipes", "  sepia credentials bind notes aws-prod"})
public final class CredentialsCommand {
    @Command(name = "list", description = "List the Workspace's credentials, without their values.")
    static final class ListCredentials extends ClientCommand {
        @Option(names = "--all", description = "Include revoked ones.")
        boolean all;

        @Option(names = "--capsule", paramLabel = "CAPSULE", description = "List those bound to this Capsule.")
        @Nullable
        String capsule;

        @Override
        protected Exit run(Session session) {
            Stream<JsonNode> stored = new StoredCredentials(session).stream();
            show(
                    session,
                    capsule != null
                            ? Rebinding.boundTo(session, session.capsuleId(capsule), stored)
                            : stored.filter(connection -> all || !StoredCredentials.isRevoked(connection))
                                    .toList());
            return Exit.OK;
        }
    }

    @Command(name = "recipes", description = "List what each cloud's provider needs to sign in.")
    static final class Recipes extends ClientCommand {
        @Override
        protected Exit run(Session session) {
            session.list(
                    "recipes",
                    session.api().list("/credential-recipes", "recipes").toList(),
                    List.of("RECIPE", "FOR", "NEEDS"),
                    recipe -> List.of(
                            Json.text(recipe, "id"),
                            Json.text(recipe, "displayName"),
                            recipe.path("requiredEnvGroups")
                                    .valueStream()
                                    .map(Cells::joined)
                                    .collect(Collectors.joining("; or "))));
            return Exit.OK;
        }
    }

    @Command(
            name = "add",
            description = "Store a credential. Its values cannot be read back.",
            footer = {
                "",
                "Examples:",
                "  sepia credentials add aws-prod --recipe aws \\",
                "      --env AWS_ACCESS_KEY_ID,AWS_SECRET_ACCESS_KEY,AWS_REGION",
                "  sepia credentials add forge --git https://git.example.test/team \\",
                "      --token-file token.txt"
            })
    static final class Add extends ClientCommand {
        @Parameters(paramLabel = "NAME", description = "What to call it.")
        String name = "";

        @Option(
                names = "--recipe",
                paramLabel = "RECIPE",
                description = "One of `sepia credentials recipes`. Default: generic.")
        @Nullable
        String recipe;

        @Option(names = "--git", paramLabel = "PREFIX", description = "Use it for the repositories under this URL.")
        @Nullable
        String urlPrefix;

        @Option(
                names = "--registry",
                paramLabel = "HOST",
                description = "Use it for this registry of modules or providers.")
        @Nullable
        String host;

        @Mixin
        ValueOptions values = new ValueOptions();

        @Override
        protected Exit run(Session session) throws IOException {
            long purposes =
                    Stream.of(recipe, urlPrefix, host).filter(Objects::nonNull).count();
            if (purposes > 1) {
                throw Exit.USAGE.because("Give only one of --recipe, --git and --registry.");
            }
            if (urlPrefix == null && host == null && (values.tokenFile != null || values.keyFile != null)) {
                throw Exit.USAGE.because("Say where it is for, with --git PREFIX or --registry HOST.");
            }
            ObjectNode request = values.request(session)
                    .put("workspaceId", session.workspace())
                    .put("displayName", name);
            if (recipe != null) {
                request.putObject("credentialRecipe").put("id", recipe);
            }
            if (urlPrefix != null) {
                request.putObject("scopeHints").put("urlPrefix", urlPrefix);
            }
            if (host != null) {
                request.putObject("scopeHints").put("host", host);
            }
            return report(
                    session,
                    session.api().post("/connections", request),
                    "Stored",
                    request.has("scopeHints")
                            ? "The Workspace's downloads from there now use it."
                            : "No Run gets it until it is bound: see `sepia credentials bind` and `sepia install --credential`.");
        }
    }

    @Command(name = "replace", description = "Replace all of a credential's values. Its bindings stay.")
    static final class Replace extends OneCredential {
        @Mixin
        ValueOptions values = new ValueOptions();

        @Override
        protected Exit run(Session session) throws IOException {
            return report(
                    session,
                    session.api().put(path(session) + "/values", values.request(session)),
                    "Replaced the values of",
                    "A waiting plan that was given other values must be made again.");
        }
    }

    @Command(name = "revoke", description = "Delete a credential's values for good.")
    static final class Revoke extends OneCredential {
        @Override
        protected Exit run(Session session) {
            return report(
                    session,
                    session.api().post(path(session) + "/revoke"),
                    "Revoked",
                    "If it may have leaked, revoke it where it was issued too.");
        }
    }

    abstract static class OneCredential extends ClientCommand {
        @Parameters(paramLabel = "CREDENTIAL", description = "Its name or id.")
        String nameOrId = "";

        String path(Session session) {
            return "/connections/" + new StoredCredentials(session).id(nameOrId);
        }
    }

    static void show(Session session, List<JsonNode> connections) {
        session.list(
                "connections",
                connections,
                List.of("NAME", "KIND", "FOR", "HOLDS", "ID"),
                connection -> List.of(
                        Json.text(connection, "displayName"),
                        Json.text(connection, "kind"),
                        Json.text(connection, "provider") + Cells.joined(connection.path("scopeHints")),
                        StoredCredentials.isRevoked(connection)
                                ? Style.RED.on("revoked")
                                : (Cells.joined(connection.path("envNames")) + " "
                                                + Cells.joined(connection.path("fileNames")))
                                        .strip(),
                        Json.text(connection, "id")));
    }

    private static Exit report(Session session, JsonNode reply, String done, String next) {
        JsonNode connection = reply.path("connection");
        session.result(reply, out -> {
            out.line(done, " ", Json.text(connection, "displayName"), " (", Json.text(connection, "id"), ").");
            out.line(next);
        });
        return Exit.OK;
    }
}
