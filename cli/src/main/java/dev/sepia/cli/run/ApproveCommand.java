package dev.sepia.cli.run;

import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "approve",
        description = "Approve a waiting plan and apply it.",
        footer = "%nRead it first with `sepia runs show RUN`.")
public final class ApproveCommand extends RunCommand {
    @Option(names = "--no-apply", description = "Only approve. Run this again without the option to apply.")
    boolean noApply;

    @Override
    protected Exit run(Session session) throws InterruptedException {
        Run run = Run.fetch(session.api(), id);
        if (run.isApply() || run.isDriftCheck()) {
            throw Exit.USAGE.because(
                    "Only a plan can be approved, and the type of " + run.id() + " is " + run.text("type") + ".");
        }
        if (run.json().has("applyRunId")) {
            throw Exit.FAILED.because(
                    "This plan was applied already: `sepia runs show " + run.text("applyRunId") + "`.");
        }
        var change = new Change(session);
        Run approved = change.approve(change.review(run).plan());
        if (noApply) {
            session.result(
                    approved.document(), out -> out.line("Approved. To apply it: sepia approve ", approved.id()));
            return Exit.OK;
        }
        return change.apply(approved);
    }
}
