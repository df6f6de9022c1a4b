package dev.sepia.cli.run;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "cancel",
        description = "Stop a Run. An apply first saves its state.",
        footer = {"", "Example:", "  sepia cancel notes"})
public final class CancelCommand extends RunCommand {
    @Option(names = "--force", description = "Kill OpenTofu. State may then miss resources: see `sepia recover`.")
    boolean force;

    @Override
    protected Exit run(Session session) {
        return request(session, "cancel", Json.object().put("force", force));
    }

    @Override
    Run meant(Session session, String runs) {
        return only(
                Stream.of("queued", "running", "waiting_approval")
                        .flatMap(status -> listed(session, runs + "&status=" + status)),
                "Run to stop");
    }
}
