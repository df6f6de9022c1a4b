package dev.sepia.cli.interfaces;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Style;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "why",
        description = {"Say why someone may or may not use an Interface.", "Exits with 1 if not."},
        footer = {"", "Example:", "  sepia why notes --principal ada@example.test"})
public final class WhyCommand extends ClientCommand {
    @Parameters(paramLabel = "INTERFACE", description = "Its name or id.")
    String nameOrId = "";

    @Option(names = "--principal", paramLabel = "WHO", description = "A member's name, address or id. By default you.")
    @Nullable
    String principal;

    @Option(names = "--permission", paramLabel = "PERMISSION", description = "By default that of the Interface's type.")
    @Nullable
    String permission;

    @Override
    protected Exit run(Session session) {
        JsonNode target = Lookup.interfaceNamed(session, nameOrId);
        var query = new StringJoiner("&", "?", "");
        if (principal != null) {
            query.add("principal=" + Api.escape(session.principalId(principal)));
        }
        if (permission != null) {
            query.add("permission=" + Api.escape(permission));
        }
        JsonNode explanation = session.api().get(Lookup.path(target) + "/explain" + query);
        boolean allowed = explanation.path("allowed").asBoolean(false);

        session.result(explanation, out -> {
            out.table(explanation
                    .path("checks")
                    .valueStream()
                    .map(WhyCommand::row)
                    .toList());
            out.line();
            String use = " use " + Lookup.name(target) + " (" + Json.text(explanation, "permission") + ").";
            out.line(Style.BOLD.on(requireNonNullElse(principal, "You") + (allowed ? " may" : " may not") + use));
            if (!allowed) {
                out.paragraph("", Json.text(explanation.path("firstFailure"), "detail"));
            }
        });
        return allowed ? Exit.OK : Exit.FAILED;
    }

    private static List<?> row(JsonNode check) {
        return List.of(
                check.path("ok").asBoolean(false) ? Style.GREEN.on("ok") : Style.RED.on("no"),
                Json.text(check, "name"),
                Json.text(check, "detail"));
    }
}
