package dev.sepia.core.plan;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Role;
import dev.sepia.core.accesschange.AccessChange;
import dev.sepia.core.accesschange.AccessChanges;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Json;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunType;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Keeps a plan's access changes as they were reviewed, and holds its apply to them. */
@Component
public class AccessReviews {
    private final AccessChanges accessChanges;
    private final SavedPlans plans;
    private final Vault vault;

    AccessReviews(AccessChanges accessChanges, SavedPlans plans, Vault vault) {
        this.accessChanges = accessChanges;
        this.plans = plans;
        this.vault = vault;
    }

    private record Reviewed(List<AccessChange> changes) {}

    /** For a caller who may read the Run. Empty until its plan has reached review. */
    public Optional<List<AccessChange>> shownTo(Caller caller, Run run) {
        Role role = requireNonNull(caller.roles().get(run.workspaceId()));
        return vault.find(nameOf(run), Reviewed.class)
                .map(reviewed -> reviewed.changes().stream()
                        .filter(change -> change.isVisibleTo(role))
                        .toList());
    }

    /** Interfaces and bindings change outside plans, so the same plan can come to mean something that nobody reviewed. */
    public void requireUnchanged(Capsule capsule, Run plan) {
        if (!digestOf(forecast(capsule, plan))
                .equals(digestOf(vault.get(nameOf(plan), Reviewed.class).changes()))) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "access_changed",
                    "The plan is out of date: Interfaces or bindings changed after it was made, and with them its effect on access. Plan again.");
        }
    }

    List<AccessChange> record(Capsule capsule, Run plan) {
        List<AccessChange> changes = forecast(capsule, plan);
        vault.put(nameOf(plan), new Reviewed(changes));
        return changes;
    }

    private List<AccessChange> forecast(Capsule capsule, Run plan) {
        return plan.type() == RunType.DESTROY_PLAN
                ? accessChanges.ofDestroy(capsule)
                : accessChanges.ofApply(capsule, plan.id(), plans.configuration(plan.id()), plans.outputs(plan.id()));
    }

    private static String digestOf(List<AccessChange> changes) {
        return Json.digest(changes.stream()
                .filter(AccessChange::changesAccess)
                .map(AccessChange::approvedPart)
                .toList());
    }

    private static SealedName nameOf(Run run) {
        return SealedName.of("access", run.planRunId());
    }
}
