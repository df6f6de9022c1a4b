package dev.sepia.core.policy;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a Workspace asks of every plan.
 *
 * @param allowedProviders absent allows every provider, and an empty list none
 * @param secondApprover whether a plan needs the approval of two different admins
 */
public record WorkspacePolicy(List<Rule> rules, @Nullable List<String> allowedProviders, boolean secondApprover) {
    public static final WorkspacePolicy NONE = new WorkspacePolicy(List.of(), null, false);
    private static final int MOST_RULES = 200;

    public WorkspacePolicy {
        rules = requireNonNullElse(rules, List.of());
        if (rules.size() > MOST_RULES) {
            throw ErrorCode.INVALID_ARGUMENT.exception("A policy may have " + MOST_RULES + " rules at most.");
        }
        if (rules.stream().map(Rule::name).distinct().count() < rules.size()) {
            throw ErrorCode.INVALID_ARGUMENT.exception("Each rule needs a name of its own.");
        }
    }

    /** Refuses rules that do not compile. */
    void check() {
        rules.forEach(rule -> PlanFacts.EXPRESSIONS.check(rule.name(), rule.when()));
    }

    /**
     * Judges one plan.
     *
     * @param facts asked for only if there is a rule, because a diff can be large
     */
    public PolicyVerdict judge(Supplier<PlanFacts> facts) {
        var findings = new ArrayList<PolicyVerdict.Finding>();
        Map<String, ?> variables = rules.isEmpty() ? Map.of() : facts.get().variables();
        for (Rule rule : rules) {
            try {
                if (PlanFacts.EXPRESSIONS.holds(rule.when(), variables)) {
                    findings.add(new PolicyVerdict.Finding(
                            rule.name(), rule.result(), requireNonNullElse(rule.message(), rule.when())));
                }
            } catch (SepiaException failure) {
                findings.add(new PolicyVerdict.Finding(
                        rule.name(), Rule.Result.DENY, "The rule could not be evaluated: " + failure.getMessage()));
            }
        }
        return new PolicyVerdict(findings, secondApprover ? 2 : 1);
    }
}
