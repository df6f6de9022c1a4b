package dev.sepia.cli.run;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.interfaces.Offering;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Printer;
import dev.sepia.cli.shell.Style;
import java.io.IOException;

/** Takes a change from its plan, through the review and the decision, to the end of its apply. */
public final class Change {
    private final Session session;
    private final Api api;

    public Change(Session session) {
        this.session = session;
        this.api = session.api();
    }

    /** Follows the Run from wherever it is. Without consent a plan is left waiting, neither applied nor rejected. */
    public Exit carryOut(Run started, Consent consent) throws IOException, InterruptedException {
        if (started.isApply()) {
            return finish(started);
        }
        Review review = review(started);
        Run plan = review.plan();
        if (plan.isDriftCheck()) {
            return reportDrift(review);
        }
        String question = plan.isDestroy() ? "Destroy " + plan.text("capsuleName") + "?" : "Apply this plan?";
        if (plan.json().has("applyRunId") || consent.isGiven(session.terminal(), question)) {
            return apply(approve(plan));
        }
        return leaveWaiting(review);
    }

    Exit leaveWaiting(Review review) {
        Run plan = review.plan();
        session.result(review.document(), _ -> {});
        Printer err = session.terminal().err();
        err.line("Nothing was applied. The plan is waiting:");
        err.line("  sepia approve ", plan.id());
        err.line("  sepia reject ", plan.id());
        return Exit.WAITING;
    }

    public Exit checkDrift(Run started) throws InterruptedException {
        return reportDrift(review(started));
    }

    /** Waits for the plan and shows it. A plan that policy denied is shown too, as that explains the denial. */
    Review review(Run started) throws InterruptedException {
        Run plan = Progress.watch(session, started);
        if (!plan.hasPlan()) {
            requireWentWell(plan);
        }
        Review review = Review.fetch(api, plan);
        review.show(session.forPeople());
        requireWentWell(plan);
        return review;
    }

    /** Names the digest of the plan that was shown, so that the approval can be of no other. */
    Run approve(Run plan) {
        return plan.awaitsApproval()
                ? Run.in(api.post(plan.path() + "/approve", Json.object().put("planDigest", plan.text("planDigest"))))
                : plan;
    }

    Exit apply(Run plan) throws InterruptedException {
        session.terminal().err().line();
        return finish(
                plan.json().has("applyRunId")
                        ? Run.fetch(api, plan.text("applyRunId"))
                        : Run.in(api.post(plan.path() + "/apply")));
    }

    private Exit reportDrift(Review review) {
        session.result(review.document(), _ -> {});
        return review.isEmpty() ? Exit.OK : Exit.DRIFTED;
    }

    private Exit finish(Run started) throws InterruptedException {
        Run apply = Progress.watch(session, started);
        requireWentWell(apply);
        String name = apply.text("capsuleName");
        if (apply.isDestroy()) {
            session.result(apply.document(), out -> out.line(Style.GREEN.on("Destroyed " + name + ".")));
            return Exit.OK;
        }
        var offering = Offering.of(session, apply.text("workspaceId"), apply.text("capsuleId"));
        session.result(offering.addTo(apply.document()), out -> {
            out.line();
            out.line(Style.GREEN.on("Applied " + name + "."));
            offering.show(out);
        });
        return Exit.OK;
    }

    private void requireWentWell(Run run) {
        if (!run.wentWell()) {
            session.result(run.document(), _ -> {});
            throw Exit.FAILED.because(Failures.describe(run));
        }
    }
}
