package dev.sepia.cli.capsule;

import dev.sepia.cli.client.Session;
import dev.sepia.cli.run.Change;
import dev.sepia.cli.run.Consent;
import dev.sepia.cli.run.Run;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "destroy", description = "Destroy a Capsule's resources and retire its Interfaces.")
public final class DestroyCommand extends CapsuleCommand {
    @Mixin
    Consent consent = new Consent();

    @Override
    protected Exit run(Session session) throws IOException, InterruptedException {
        return new Change(session).carryOut(Run.in(session.api().post(path(session) + "/destroy-plan")), consent);
    }
}
