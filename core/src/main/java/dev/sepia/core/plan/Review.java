package dev.sepia.core.plan;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.policy.PolicyVerdict;
import dev.sepia.core.storage.StoredAsJson;
import java.util.List;
import java.util.stream.Stream;

/** What policy and people have said about a plan. An approved plan with no approvers was approved by policy. */
public record Review(PolicyVerdict policy, List<PrincipalId> approvers) implements StoredAsJson {
    Review approve(PrincipalId by) {
        return approvers.contains(by)
                ? this
                : new Review(
                        policy, Stream.concat(approvers.stream(), Stream.of(by)).toList());
    }

    /** Whether no more is needed once this person has approved. */
    public boolean isCompletedBy(PrincipalId person) {
        return approve(person).hasEnoughApprovers();
    }

    boolean hasEnoughApprovers() {
        return approvers.size() >= policy.approvalsNeeded();
    }
}
