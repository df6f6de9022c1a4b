package dev.sepia.cli.capsule;

import dev.sepia.cli.client.Session;
import dev.sepia.cli.run.Change;
import dev.sepia.cli.run.Run;
import dev.sepia.cli.shell.Exit;
import picocli.CommandLine.Command;

@Command(
        name = "drift",
        description = {"Show what changed outside Sepia.", "Changes nothing, and exits with 6 if it finds drift."},
        footer = {"", "Example:", "  sepia drift notes"})
public final class DriftCommand extends CapsuleCommand {
    @Override
    protected Exit run(Session session) throws InterruptedException {
        return new Change(session).checkDrift(Run.in(session.api().post(path(session) + "/drift-check")));
    }
}
