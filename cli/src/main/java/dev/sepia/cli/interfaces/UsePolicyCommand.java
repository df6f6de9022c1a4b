package dev.sepia.cli.interfaces;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "policy",
        description = "List, set or delete the policies that a policyRef can name.",
        footer = {"", "Example:", "  sepia interfaces policy admins \"principal.role == 'admin'\""})
final class UsePolicyCommand extends ClientCommand {
    @Parameters(index = "0", arity = "0..1", paramLabel = "NAME", description = "The policy to set or delete.")
    @Nullable
    String name;

    @Parameters(index = "1", arity = "0..1", paramLabel = "EXPRESSION", description = "In CEL: which uses it admits.")
    @Nullable
    String expression;

    @Option(names = "--message", paramLabel = "TEXT", description = "What someone whom it refuses is told.")
    @Nullable
    String message;

    @Option(names = "--delete", description = "Delete it. Interfaces that still name it admit nobody.")
    boolean delete;

    @Override
    protected Exit run(Session session) {
        String path = "/workspaces/" + session.workspace() + "/interface-policies";
        if (name == null && !delete && message == null) {
            session.list(
                    "policies",
                    session.api().list(path, "policies").toList(),
                    List.of("NAME", "EXPRESSION"),
                    policy -> List.of(Json.text(policy, "name"), Json.text(policy, "expression")));
            return Exit.OK;
        }
        if (name == null || delete == (expression != null)) {
            throw Exit.USAGE.because("Give the policy's NAME, and either an EXPRESSION or --delete.");
        }
        String one = path + "/" + Api.escape(name.strip());
        JsonNode reply = delete
                ? session.api().delete(one)
                : session.api()
                        .put(one, Json.object().put("expression", expression).put("message", message));
        session.result(
                reply, out -> out.line(delete ? "Deleted " : "Saved ", Json.text(reply.path("policy"), "name"), "."));
        return Exit.OK;
    }
}
