package dev.sepia.cli.run;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "reject",
        description = "Reject a waiting plan.",
        footer = {"", "Example:", "  sepia reject notes --reason \"Wrong region\""})
public final class RejectCommand extends RunCommand {
    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the audit trail.")
    @Nullable
    String reason;

    @Override
    protected Exit run(Session session) {
        return request(
                session,
                "reject",
                reason == null ? Json.object() : Json.object().put("reason", reason));
    }

    @Override
    Run meant(Session session, String runs) {
        return waitingPlan(session, runs);
    }
}
