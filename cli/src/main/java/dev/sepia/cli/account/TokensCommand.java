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
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "tokens",
        description = "Manage your personal tokens.",
        subcommands = {TokensCommand.ListTokens.class, TokensCommand.Create.class, TokensCommand.Revoke.class})
public final class TokensCommand {
    static JsonNode issue(Api api, String name, String scope, int days) {
        ObjectNode body = Json.object().put("name", name).put("scope", scope.toLowerCase(Locale.ROOT));
        if (days != 0) {
            body.put("expiresAt", Instant.now().plus(Duration.ofDays(days)).toString());
        }
        return api.post("/tokens", body);
    }

    @Command(name = "list", description = "List your tokens that are not revoked.")
    static final class ListTokens extends ClientCommand {
        @Override
        protected Exit run(Session session) {
            session.list(
                    "tokens",
                    session.api()
                            .list("/tokens", "tokens")
                            .filter(token -> !token.has("revokedAt"))
                            .toList(),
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
        @Parameters(paramLabel = "ID", description = "As `sepia tokens list` shows it.")
        String id = "";

        @Override
        protected Exit run(Session session) {
            // The secret must not end up in a URL, and so in a proxy's log.
            if (!id.strip().matches("pat_\\w+")) {
                throw Exit.USAGE.because(
                        "Name the token by its id, which starts with pat_. `sepia tokens list` shows it.");
            }
            JsonNode revoked = session.api().delete("/tokens/" + id.strip());
            session.result(revoked, out -> out.line("Revoked ", Json.text(revoked.path("token"), "name"), "."));
            return Exit.OK;
        }
    }
}
