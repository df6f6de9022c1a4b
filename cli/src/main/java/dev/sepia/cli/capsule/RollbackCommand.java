package dev.sepia.cli.capsule;

import dev.sepia.cli.client.Session;
import dev.sepia.cli.run.Change;
import dev.sepia.cli.run.Consent;
import dev.sepia.cli.run.Run;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "rollback",
        description = "Plan and apply a return to an earlier commit and its variables.",
        footer = {"", "Example:", "  sepia state list notes", "  sepia rollback notes 3"})
public final class RollbackCommand extends CapsuleCommand {
    @Parameters(
            index = "1",
            paramLabel = "VERSION",
            description = "The generation or id of the StateVersion that they made.")
    String version = "";

    @Mixin
    Consent consent = new Consent();

    @Override
    protected Exit run(Session session) throws IOException, InterruptedException {
        return new Change(session)
                .carryOut(
                        Run.in(session.api()
                                .post("/state-versions/" + stateVersionId(session, version) + "/rollback-plan")),
                        consent);
    }
}
