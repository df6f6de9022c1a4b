package dev.sepia.cli.run;

import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "retry",
        description = {
            "Run a failed step again.",
            "A failed apply is never repeated: it gets a new plan, with a new review."
        },
        footer = {"", "Example:", "  sepia retry notes"})
public final class RetryCommand extends RunCommand {
    @Mixin
    Consent consent = new Consent();

    @Override
    protected Exit run(Session session) throws IOException, InterruptedException {
        return new Change(session).carryOut(Run.in(session.api().post(Run.path(id(session)) + "/retry")), consent);
    }
}
