package dev.sepia.cli.account;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "tokens",
        description = "Manage your personal tokens.",
        subcommands = {TokensCommand.ListTokens.class, TokensCommand.Create.class, TokensCommand.Revoke.class},
        footer = {"", "Examples:", "  sepia tokens create ci --scope write --days 30", "  sepia tokens revoke ci"})
public final class TokensCommand {
    static JsonNode issue(Api api, String name, String scope, int days) {
        ObjectNode body = Json.object().put("name", name).put("scope", scope.toLowerCase(Locale.ROOT));
        if (days != 0) {
            body.put("expiresAt", Instant.now().plus(Duration.ofDays(days)).toString());
        }
        return api.post("/tokens", body);
    }

    private static Stream<JsonNode> live(Session session) {
        return session.api().list("/tokens", "tokens").filter(token -> !token.has("revokedAt"));
    }

    @Command(name = "list", description = "List your tokens that are not revoked.")
    static final class ListTokens extends ClientCommand {
        @Override
        protected Exit run(Session session) {
            session.list(
                    "tokens",
                    live(session).toList(),
                    List.of("NAME", "SCOPE", "EXPIRES", "ID"),
                    token -> List.of(
                            Json.text(token, "name"),
                            Json.text(token, "scope"),
                            token.has("expiresAt") ? Cells.time(Json.text(token, "expiresAt")) : "never",
                            Json.text(token, "id")));
            return Exit.OK;
        }
    }

    @Command(name = "create", description = "Issue a token, and print it this once.")
    static final class Create extends ClientCommand {
        @Parameters(paramLabel = "NAME", description = "What the token is for.")
        String name = "";

        @Option(names = "--scope", paramLabel = "SCOPE", description = "read, write or admin. Default: read.")
        String scope = "read";

        @Option(names = "--days", paramLabel = "N", description = "How long it lasts; 0 is for ever. Default: 90.")
        int days = 90;

        @Override
        protected Exit run(Session session) {
            if (days < 0 || days > 36_500) {
                throw Exit.USAGE.because("--days must be from 1 to 36500, or 0 for a token that does not expire.");
            }
            JsonNode issued = issue(session.api(), name, scope, days);
            session.result(issued, out -> out.line(Json.text(issued, "secret")));
            return Exit.OK;
        }
    }

    @Command(name = "revoke", description = "End a token at once.")
    static final class Revoke extends ClientCommand {
        @Parameters(paramLabel = "TOKEN", description = "Its name or id.")
        String nameOrId = "";

        @Override
        protected Exit run(Session session) {
            String typed = nameOrId.strip();
            // What is typed may be the secret by mistake, which must end up in no URL and no message.
            List<String> ids = typed.matches("pat_\\w+")
                    ? List.of(typed)
                    : live(session)
                            .filter(token -> Json.text(token, "name").equalsIgnoreCase(typed))
                            .map(token -> Json.text(token, "id"))
                            .toList();
            if (ids.size() != 1) {
                throw Exit.USAGE.because(
                        "That is not the name of exactly one token. `sepia tokens list` shows names and ids.");
            }
            JsonNode revoked = session.api().delete("/tokens/" + ids.getFirst());
            session.result(revoked, out -> out.line("Revoked ", Json.text(revoked.path("token"), "name"), "."));
            return Exit.OK;
        }
    }
}
