package dev.sepia.activities.tofu;

import dev.sepia.activities.sandbox.RunDirectory;
import java.nio.file.Path;

/** The files that a plan and its apply have in common. */
final class RunFiles {
    static final long LARGEST_FILE = 256L << 20;

    private RunFiles() {}

    /** Directly in the mounted folder, so that a module can put no link on the way to it. */
    static Path state(RunDirectory run) {
        return run.work().resolve("terraform.tfstate");
    }

    static Path priorState(RunDirectory run) {
        return run.privateFile("prior.tfstate");
    }

    /** Read-only in the sandbox, so the plan that was shown is the plan that is applied. */
    static Path plan(RunDirectory run) {
        return run.given().resolve("reviewed.tfplan");
    }

    static Path variables(RunDirectory run) {
        return run.given().resolve("variables.tfvars.json");
    }

    static Path savedPlan(RunDirectory run) {
        return run.privateFile("saved-plan.json");
    }
}
