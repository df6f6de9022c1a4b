package dev.sepia.workflows.change;

/** The steps of a change, each with the summary that the Temporal UI shows for it. */
public enum ChangeStep {
    SNAPSHOT(Phase.PLANNING, "Fetch the commit from Git"),
    PLAN(Phase.PLANNING, "Plan it with OpenTofu"),
    REVIEW(Phase.REVIEW, "Look for an approval in the ledger"),
    APPLY(Phase.APPLYING, "Apply the saved plan"),
    RECORD_OUTPUTS(Phase.APPLYING, "Record the Outputs"),
    MATERIALIZE_BLUEPRINTS(Phase.APPLYING, "Turn blueprints into Interfaces"),
    RESOLVE_REVISION(Phase.APPLYING, "Resolve each Interface's revision"),
    PROVE_OWNERSHIP(Phase.APPLYING, "Prove the ownership of each resource URI"),
    EXCHANGE_TOKEN(Phase.APPLYING, "Exchange a probe token"),
    READY_BINDINGS(Phase.APPLYING, "Ready the bindings");

    private final Phase phase;
    private final String summary;

    ChangeStep(Phase phase, String summary) {
        this.phase = phase;
        this.summary = summary;
    }

    Phase phase() {
        return phase;
    }

    ProcessSteps process() {
        return this == PROVE_OWNERSHIP ? Stubs.proof(summary) : Stubs.process(summary);
    }

    LedgerSteps ledger() {
        return Stubs.ledger(summary);
    }
}
