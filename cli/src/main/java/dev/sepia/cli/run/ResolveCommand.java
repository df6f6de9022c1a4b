package dev.sepia.cli.run;

import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "resolve",
        description = {
            "Give up on an apply whose worker is lost.",
            "This frees the Capsule. State that arrives later is kept aside, and never becomes current."
        },
        footer = {"", "Example:", "  sepia resolve notes"})
public final class ResolveCommand extends RunCommand {
    @Mixin
    Consent consent = new Consent();

    @Override
    protected Exit run(Session session) throws IOException {
        String path = Run.path(id(session));
        if (!consent.isGiven(session.terminal(), "Is the worker gone for good, with no OpenTofu left running?")) {
            throw Exit.FAILED.because(
                    "Nothing was changed. If the worker is gone for good, run this again with --yes.");
        }
        Run run = Run.in(session.api().post(path + "/resolve"));
        session.result(run.document(), out -> {
            out.line(run.text("capsuleName"), " is free again.");
            out.paragraph("", Failures.describe(run));
        });
        return Exit.OK;
    }
}
