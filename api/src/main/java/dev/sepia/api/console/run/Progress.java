package dev.sepia.api.console.run;

import dev.sepia.core.access.Caller;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.Runs;
import dev.sepia.core.run.Step;
import dev.sepia.core.supervision.Interventions;
import dev.sepia.core.supervision.Remedies;
import java.util.List;
import java.util.stream.Stream;

/**
 * How far a change has come.
 *
 * @param latest the apply if there is one, or else the plan
 */
public record Progress(Run plan, Run latest, Remedies remedies) {
    static Progress of(Runs runs, Interventions interventions, Caller caller, RunId id) {
        RunId plan = runs.get(caller, id).planRunId();
        Run latest = runs.latestOf(plan);
        return new Progress(latest.type().isApply() ? runs.get(plan) : latest, latest, interventions.remedies(latest));
    }

    public List<Step> steps() {
        return Stream.of(plan, latest)
                .distinct()
                .flatMap(run -> run.steps().all().stream())
                .toList();
    }

    /** While this stays the same, only the steps and the log change. When it moves, the page is loaded anew. */
    public String stage() {
        return latest.id() + "."
                + (latest.inProgress() ? "busy" : latest.status().wireName()) + "." + digest(remedies);
    }

    public String fingerprint() {
        return digest(latest);
    }

    public boolean mayMove() {
        return latest.inProgress() || latest.isOnOffer() || latest.canRetry();
    }

    private static String digest(Record value) {
        return Integer.toHexString(value.toString().hashCode());
    }
}
