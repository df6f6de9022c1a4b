package dev.sepia.core.change;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.Origin;
import dev.sepia.core.run.Failure;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunType;
import dev.sepia.core.run.Runs;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import dev.sepia.core.source.ModulePath;
import dev.sepia.core.source.SnapshotId;
import dev.sepia.core.storage.AfterCommit;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Opens and closes changes, and tells their workflows. Callers hold the Capsule's lock. */
@Service
public class Changes {

    private final ChangeRepository changes;
    private final Runs runs;
    private final Vault vault;
    private final ChangeDispatcher dispatcher;

    Changes(ChangeRepository changes, Runs runs, Vault vault, ChangeDispatcher dispatcher) {
        this.changes = changes;
        this.runs = runs;
        this.vault = vault;
        this.dispatcher = dispatcher;
    }

    /** What to plan. See {@link Change} for the fields. */
    public record Proposal(
            RunType type, Origin origin, @Nullable SnapshotId snapshotId, boolean trusted, ChangeInputs inputs) {}

    /** Queues a plan Run. Unless it is a drift check, it replaces the Capsule's earlier plan. */
    @Transactional(propagation = Propagation.MANDATORY)
    public Run open(Capsule capsule, @Nullable PrincipalId by, Proposal proposal) {
        capsule.requireIdle();
        Run run = runs.insert(Run.plan(capsule.workspaceId(), capsule.id(), proposal.type(), by));
        if (proposal.type() != RunType.DRIFT_CHECK) {
            latestOf(capsule).ifPresent(earlier -> supersede(earlier, run));
        }
        Change change = changes.insert(new Change(
                run.id(),
                capsule.workspaceId(),
                capsule.id(),
                proposal.type(),
                proposal.origin(),
                proposal.snapshotId(),
                proposal.trusted(),
                null,
                true));
        if (!proposal.inputs().equals(ChangeInputs.NONE)) {
            vault.put(inputsOf(run.id()), proposal.inputs());
        }
        afterCommit(change, dispatcher::start);
        return run;
    }

    public Change get(RunId id) {
        return changes.get(id);
    }

    /** Drift checks do not count. */
    public Optional<Change> latestOf(Capsule capsule) {
        return changes.latestOf(capsule.id());
    }

    public ChangeInputs inputs(RunId id) {
        return vault.find(inputsOf(id), ChangeInputs.class).orElse(ChangeInputs.NONE);
    }

    public void pin(RunId id, SnapshotId snapshot) {
        changes.pin(id, snapshot);
    }

    public void pin(RunId id, ModulePath path) {
        changes.pinPath(id, path);
    }

    /** Has the workflow read the ledger once this transaction commits. One that has ended is started again. */
    public void wake(RunId id) {
        changes.setOpen(id, true);
        afterCommit(get(id), dispatcher::wake);
    }

    /** Cancels a plan that is being made or could still be applied. Any other Run keeps the status that it ended with. */
    public void withdraw(Change change, @Nullable PrincipalId by, Failure why) {
        Run run = runs.latestOf(change.id());
        if (!run.type().isApply() && (run.inProgress() || run.isOnOffer())) {
            runs.save(run, run.cancel(why), by, "run.cancelled", Map.of("errorCode", why.code()));
        }
        if (change.open()) {
            wake(change.id());
        }
    }

    /** Returns false if there is work after all, because a person acted just as the workflow was ending. */
    @Transactional
    public boolean close(RunId id, Runnable tidyUp) {
        runs.lock(id);
        Run latest = runs.latestOf(id);
        boolean finished = !latest.inProgress() && !latest.isOnOffer();
        changes.setOpen(id, !finished);
        if (finished) {
            tidyUp.run();
        }
        return finished;
    }

    public Page<Change> listOpen(PageRequest page) {
        return page.of(changes.listOpen(page.after(), page.rows()), Change::id);
    }

    /** The open changes whose workflow has something to do now. */
    public Page<Change> listDue(PageRequest page) {
        return page.of(changes.listDue(page.after(), page.rows()), Change::id);
    }

    private void supersede(Change earlier, Run newer) {
        changes.supersede(earlier.id(), newer.id());
        withdraw(earlier, newer.createdBy(), Failure.of(Change.superseded(newer.id())));
    }

    private static void afterCommit(Change change, Consumer<Change> dispatch) {
        AfterCommit.dispatch(change.id(), () -> dispatch.accept(change));
    }

    private static SealedName inputsOf(RunId id) {
        return SealedName.of("inputs", id);
    }
}
