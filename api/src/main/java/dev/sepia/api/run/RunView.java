package dev.sepia.api.run;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.accesschange.AccessChange;
import dev.sepia.core.apply.Recovery;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.credential.Handouts;
import dev.sepia.core.diff.PlanDiff;
import dev.sepia.core.installconfig.InstallSettings;
import dev.sepia.core.plan.Review;
import dev.sepia.core.plan.SavedPlans;
import dev.sepia.core.policy.PolicyVerdict;
import dev.sepia.core.run.Failure;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunStatus;
import dev.sepia.core.run.RunType;
import dev.sepia.core.run.Step;
import dev.sepia.core.supervision.RunReport;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Run on the wire.
 *
 * @param inProgress false once the Run has ended or needs a person, later steps of an apply included
 * @param installConfig the settings that the plan brings with it; absent in lists
 */
public record RunView(
        RunId id,
        WorkspaceId workspaceId,
        CapsuleId capsuleId,
        String capsuleName,
        RunType type,
        RunStatus status,
        boolean inProgress,
        @Nullable RunId planRunId,
        @Nullable String applyRunId,
        String sourceId,
        @Nullable String sourceSnapshotId,
        @Nullable String ref,
        @Nullable String commit,
        @JsonUnwrapped @Nullable PlanView plan,
        @Nullable List<SavedPlans.PlannedResource> planResources,
        @Nullable List<AccessChange> accessChanges,
        @Nullable InstallSettings installConfig,
        @Nullable List<Handouts.Used> credentials,
        @Nullable String errorCode,
        @Nullable String errorMessage,
        @Nullable Recovery recovery,
        List<Step> steps,
        @Nullable PrincipalId createdBy,
        Instant createdAt,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt) {

    public record PlanView(
            String planDigest,
            PlanDiff.Summary summary,
            boolean destructive,
            RunnerProfile runnerProfile,
            String openTofuVersion,
            Map<String, String> providers,
            boolean requiresApproval,
            @JsonUnwrapped @Nullable ReviewView review,
            Instant expiresAt) {
        static PlanView of(Run run, RunReport.Reviewed plan) {
            return new PlanView(
                    plan.digest(),
                    plan.effect().summary(),
                    plan.effect().destructive(),
                    plan.settings().runnerProfile(),
                    plan.effect().openTofuVersion(),
                    plan.effect().providers(),
                    run.status() == RunStatus.WAITING_APPROVAL,
                    plan.review() == null ? null : ReviewView.of(plan.review()),
                    plan.expiresAt());
        }
    }

    /**
     * What only a plan Run has.
     *
     * @param approvedBy the latest approver; absent from an approved plan if policy approved it
     */
    public record ReviewView(
            PolicyVerdict.Status policyStatus,
            List<PolicyVerdict.Finding> policyResults,
            int approvalsNeeded,
            List<PrincipalId> approvers,
            @Nullable PrincipalId approvedBy) {
        static ReviewView of(Review review) {
            PolicyVerdict policy = review.policy();
            List<PrincipalId> approvers = review.approvers();
            return new ReviewView(
                    policy.status(),
                    policy.findings(),
                    policy.approvalsNeeded(),
                    approvers,
                    approvers.isEmpty() ? null : approvers.getLast());
        }
    }

    static RunView of(RunReport report) {
        Run run = report.run();
        RunReport.Context context = report.context();
        RunReport.Reviewed plan = report.plan();
        Failure failure = run.failure();
        return new RunView(
                run.id(),
                run.workspaceId(),
                run.capsuleId(),
                context.capsuleName(),
                run.type(),
                run.status(),
                run.inProgress(),
                run.type().isApply() ? run.planRunId() : null,
                context.applyRunId(),
                context.sourceId(),
                context.snapshotId(),
                context.ref(),
                context.commit(),
                plan == null ? null : PlanView.of(run, plan),
                report.resources(),
                report.accessChanges(),
                plan == null || report.resources() == null ? null : plan.settings(),
                report.credentials(),
                failure == null ? null : failure.code(),
                failure == null ? null : failure.message(),
                report.recovery(),
                run.steps().all(),
                run.createdBy(),
                run.createdAt(),
                run.startedAt(),
                run.finishedAt());
    }
}
