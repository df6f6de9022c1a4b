package dev.sepia.e2e.soak;

import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;

/** The ways in which Sepia has broken its promises. */
final class Findings {
    private static final int SHOWN = 5;

    enum Promise {
        WRITES_KEPT("No acknowledged write is lost"),
        APPLIED_ONCE("No plan is applied twice or unapproved"),
        RESOURCES_KNOWN("No resource is missing from both state and recovery"),
        NOTHING_STUCK("No Run is stuck"),
        REVOKES_HOLD("No call passes after a revoke"),
        CALLED_ONCE("No call is repeated or unaudited"),
        NOTHING_LEAKED("No process or directory is left"),
        FAULTS_EXPLAINED("No fault shows as an internal error or a crash");

        private final String text;

        Promise(String text) {
            this.text = text;
        }
    }

    private record Finding(Promise promise, String detail) {}

    private final Queue<Finding> all = new ConcurrentLinkedQueue<>();

    void add(Promise broken, Object detail) {
        all.add(new Finding(broken, detail.toString()));
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    boolean nothingIsStuck() {
        return all.stream().noneMatch(finding -> finding.promise() == Promise.NOTHING_STUCK);
    }

    @Override
    public String toString() {
        return Arrays.stream(Promise.values()).map(this::verdict).collect(Collectors.joining());
    }

    private String verdict(Promise promise) {
        List<String> details = all.stream()
                .filter(finding -> finding.promise() == promise)
                .map(finding -> "      " + finding.detail() + "\n")
                .toList();
        return "  %s: %s\n".formatted(promise.text, details.isEmpty() ? "kept" : "BROKEN " + details.size() + " x")
                + details.stream().limit(SHOWN).collect(Collectors.joining());
    }
}
