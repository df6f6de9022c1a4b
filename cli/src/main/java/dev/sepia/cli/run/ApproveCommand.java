package dev.sepia.cli.run;

import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "approve",
        description = "Approve a waiting plan and apply it.",
        footer = {
            "",
            "A Run's id is approved at once: read it first with `sepia runs show RUN`.",
            "A Capsule's name shows its waiting plan, and asks.",
            "",
            "Example:",
            "  sepia approve notes"
        })
public final class ApproveCommand extends RunCommand {
    @Option(names = "--no-apply", description = "Only approve. Run this again without the option to apply.")
    boolean noApply;

    @Mixin
    Consent consent = new Consent();

    @Override
    protected Exit run(Session session) throws IOException, InterruptedException {
        Run run = Run.fetch(session.api(), id(session));
        if (run.isApply() || run.isDriftCheck()) {
            throw Exit.USAGE.because(
                    "Only a plan can be approved, and the type of " + run.id() + " is " + run.text("type") + ".");
        }
        if (run.json().has("applyRunId")) {
            throw Exit.FAILED.because(
                    "This plan was applied already: `sepia runs show " + run.text("applyRunId") + "`.");
        }
        var change = new Change(session);
        Review review = change.review(run);
        // The plan that waits now may not be the one that the user read.
        if (isNamedByCapsule() && !consent.isGiven(session.terminal(), "Approve this plan?")) {
            return change.leaveWaiting(review);
        }
        Run approved = change.approve(review.plan());
        if (noApply) {
            session.result(
                    approved.document(), out -> out.line("Approved. To apply it: sepia approve ", approved.id()));
            return Exit.OK;
        }
        return change.apply(approved);
    }

    @Override
    Run meant(Session session, String runs) {
        return waitingPlan(session, runs);
    }
}
