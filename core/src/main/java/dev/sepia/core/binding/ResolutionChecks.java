package dev.sepia.core.binding;

import dev.sepia.core.binding.Explanation.Check;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceStatus;
import dev.sepia.core.interfaces.Owner;
import dev.sepia.core.interfaces.OwnerNames;
import dev.sepia.core.interfaces.Phase;
import dev.sepia.core.interfaces.Provenance;
import dev.sepia.core.interfaces.UnresolvedReason.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The half of an explanation that is the same for everyone: from the Capsule to the Interface's revision. */
final class ResolutionChecks {
    private ResolutionChecks() {}

    /** A stage that the resolution did not reach is left out, because nothing is known of it. */
    static List<Check> of(Interface target, OwnerNames names) {
        InterfaceStatus status = target.status();
        boolean resolved = status.phase() == Phase.RESOLVED;
        Stage stopped = status.stoppedAt().orElse(null);
        boolean examined = resolved || stopped != null;

        var checks = new ArrayList<Check>();
        List<Owner> backers = target.backers();
        if (examined && !backers.isEmpty()) {
            String name = backers.getFirst().kind() == Owner.Kind.CAPSULE ? "capsule" : "resource";
            checks.add(
                    stopped == Stage.BACKERS
                            ? Check.failed(name, status.problem())
                            : Check.passed(
                                    name,
                                    backers.stream()
                                            .map(names::of)
                                            .collect(Collectors.joining(", ", "Deployed: ", "."))));
        }
        if (examined && stopped != Stage.BACKERS && !target.spec().inputs().isEmpty()) {
            checks.add(
                    stopped == Stage.INPUTS
                            ? Check.failed("inputs", status.problem())
                            : Check.passed("inputs", origins(status)));
        }
        if (resolved) {
            checks.add(Check.passed("interface", "Resolved at revision " + target.revision() + "."));
        } else {
            boolean explained = stopped == Stage.BACKERS || stopped == Stage.INPUTS;
            checks.add(Check.failed(
                    "interface", explained ? "It is " + status.phase().wireName() + "." : status.problem()));
        }
        return checks;
    }

    private static String origins(InterfaceStatus status) {
        Map<String, Provenance> provenance = status.provenance();
        return provenance == null
                ? "Each input has a value."
                : provenance.entrySet().stream()
                        .map(input -> input.getKey() + " is " + origin(input.getValue()) + ".")
                        .collect(Collectors.joining(" "));
    }

    private static String origin(Provenance value) {
        if (value.runId() != null) {
            return "the Output " + value.outputName() + " of " + value.runId();
        }
        return value.resourceId() == null
                ? "a literal"
                : "from generation " + value.resourceGeneration() + " of " + value.resourceId();
    }
}
