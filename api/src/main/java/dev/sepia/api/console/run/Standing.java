package dev.sepia.api.console.run;

import dev.sepia.api.console.Words;
import dev.sepia.core.diff.PlanDiff;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunType;
import dev.sepia.core.run.StepName;
import dev.sepia.core.supervision.RunReport;

/** Where a Run stands, in a person's words. The tone is a class of the stylesheet. */
public record Standing(String label, String tone) {
    public static Standing of(RunReport report) {
        if (report.context().applyRunId() != null) {
            return new Standing("Approved", "idle");
        }
        boolean drifted = report.run().type() == RunType.DRIFT_CHECK
                && report.plan() != null
                && !report.plan().effect().summary().equals(new PlanDiff.Summary(0, 0, 0, 0));
        return drifted ? new Standing("Drifted", "warn") : of(report.run());
    }

    /** For a Run that no apply has taken up. */
    public static Standing of(Run run) {
        return switch (run.status()) {
            case QUEUED -> new Standing("Queued", "busy");
            case RUNNING -> new Standing(run.type().isApply() ? "Applying" : "Planning", "busy");
            case WAITING_APPROVAL -> new Standing("Needs approval", "warn");
            case SUCCEEDED -> succeeded(run);
            case FAILED -> new Standing("Failed", "bad");
            case CANCELLED, EXPIRED -> new Standing(run.wasRejected() ? "Rejected" : Words.label(run.status()), "idle");
        };
    }

    public static String kind(RunType type) {
        return switch (type) {
            case PLAN, APPLY, DESTROY_PLAN, DRIFT_CHECK -> Words.label(type);
            case DESTROY_APPLY -> "Destroy";
        };
    }

    public static String title(StepName step) {
        return switch (step) {
            case SNAPSHOT -> "Fetch the commit";
            case PLAN, REVIEW, APPLY -> Words.label(step);
            case RECORD_OUTPUTS -> "Record Outputs";
            case MATERIALIZE_BLUEPRINTS -> "Declare Interfaces";
            case RESOLVE_REVISION -> "Resolve Interfaces";
            case PROVE_OWNERSHIP -> "Prove ownership";
            case EXCHANGE_TOKEN -> "Check tokens";
            case READY_BINDINGS -> "Enable access";
        };
    }

    private static Standing succeeded(Run run) {
        if (run.inProgress()) {
            return new Standing("Finishing", "busy");
        }
        if (run.failedStep().isPresent()) {
            return new Standing("Applied, then a step failed", "bad");
        }
        return switch (run.type()) {
            case PLAN, DESTROY_PLAN -> new Standing("Ready to apply", "warn");
            case APPLY -> new Standing("Applied", "good");
            case DESTROY_APPLY -> new Standing("Destroyed", "good");
            case DRIFT_CHECK -> new Standing("Checked", "good");
        };
    }
}
