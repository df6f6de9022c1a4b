package dev.sepia.core.policy;

import dev.sepia.core.json.WireEnum;
import java.util.List;
import java.util.stream.Collectors;

/** What a Workspace's policy made of one plan. */
public record PolicyVerdict(List<Finding> findings, int approvalsNeeded) {
    public record Finding(String rule, Rule.Result result, String message) {}

    public enum Status implements WireEnum {
        PASS,
        WARN,
        DENY
    }

    public Status status() {
        return has(Rule.Result.DENY) ? Status.DENY : has(Rule.Result.WARN) ? Status.WARN : Status.PASS;
    }

    /** A warning is meant for a person, and so is a second approval: either keeps a rule from approving. */
    public boolean approves() {
        return has(Rule.Result.APPROVE) && status() == Status.PASS && approvalsNeeded == 1;
    }

    public String denials() {
        return findings.stream()
                .filter(finding -> finding.result() == Rule.Result.DENY)
                .map(finding -> finding.rule() + ": " + finding.message())
                .collect(Collectors.joining("\n"));
    }

    private boolean has(Rule.Result result) {
        return findings.stream().anyMatch(finding -> finding.result() == result);
    }
}
