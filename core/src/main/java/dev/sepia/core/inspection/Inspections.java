package dev.sepia.core.inspection;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.Origin;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.run.Failure;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import dev.sepia.core.source.PastedSource;
import dev.sepia.core.source.Source;
import dev.sepia.core.source.Sources;
import dev.sepia.core.storage.AfterCommit;
import dev.sepia.core.storage.Notifications;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Asks a worker to inspect a module, and keeps the answer for a day. It is sealed, as the repository may be private. */
@Service
public class Inspections {
    private static final Logger LOG = LoggerFactory.getLogger(Inspections.class);
    private static final String KIND = "inspection";
    private static final Duration RETENTION = Duration.ofDays(1);

    private final Sources sources;
    private final Vault vault;
    private final Notifications notifications;
    private final Audit audit;
    private final ObjectProvider<InspectionDispatcher> dispatcher;

    Inspections(
            Sources sources,
            Vault vault,
            Notifications notifications,
            Audit audit,
            ObjectProvider<InspectionDispatcher> dispatcher) {
        this.sources = sources;
        this.vault = vault;
        this.notifications = notifications;
        this.audit = audit;
        this.dispatcher = dispatcher;
    }

    @Transactional
    public InspectionId request(Caller caller, WorkspaceId workspace, PastedSource pasted) {
        Source source = sources.register(caller, workspace, pasted.url());
        var inspection = new Inspection(
                InspectionId.next(), workspace, Origin.of(source.id(), pasted), null, null, Instant.now());
        vault.put(SealedName.of(KIND, inspection.id()), inspection);
        audit.record(workspace, caller.principalId(), "source.inspected", source.id(), Map.of());
        AfterCommit.dispatch(inspection.id(), () -> dispatch(inspection));
        return inspection.id();
    }

    /** Waits until it has ended, but no longer than {@code wait}. */
    public Inspection get(Caller caller, InspectionId id, Duration wait) throws InterruptedException {
        caller.require(Action.PLAN, get(id).workspaceId());
        return notifications.readWhile(id, wait, () -> get(id), found -> found.status() == Inspection.Status.RUNNING);
    }

    public Inspection get(InspectionId id) {
        Inspection stored = vault.find(SealedName.of(KIND, id), Inspection.class)
                .orElseThrow(
                        () -> ErrorCode.NOT_FOUND.exception("There is no such inspection. One is kept for a day."));
        return stored.hasRunOutOfTime() ? stored.timeOut() : stored;
    }

    public void record(Inspection ended) {
        vault.put(SealedName.of(KIND, ended.id()), ended);
        notifications.publish(ended.id());
    }

    public void forgetOld() {
        vault.deleteOlder(KIND, RETENTION);
    }

    /** Someone is waiting, and asking again costs nothing, so an outage is reported and not sat out. */
    private void dispatch(Inspection inspection) {
        try {
            dispatcher.getObject().dispatch(inspection.id().value());
        } catch (RuntimeException failure) {
            LOG.warn("Could not start {}: {}", inspection.id(), failure.getMessage());
            record(inspection.fail(
                    new Failure("unavailable", "Sepia cannot reach its workers now. Try again shortly.")));
        }
    }
}
