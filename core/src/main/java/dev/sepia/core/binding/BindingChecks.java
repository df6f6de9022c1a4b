package dev.sepia.core.binding;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.binding.Explanation.Check;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.ownership.Claim;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The half of an explanation that depends on who asks: from a binding to its readiness. */
final class BindingChecks {
    private BindingChecks() {}

    /**
     * Stops at the first failure, because each check is about the bindings that passed the one before.
     *
     * @param history the bindings of the Principal and of its roles, revoked ones too, newest first
     */
    static List<Check> of(Interface target, List<Binding> history, String permission, Supplier<Optional<Claim>> claim) {
        List<Binding> standing =
                history.stream().filter(binding -> !binding.isRevoked()).toList();
        if (standing.isEmpty()) {
            return List.of(Check.failed("binding", absence(history) + " An admin can grant one."));
        }
        Check bound = Check.passed("binding", "Bound by " + describe(standing) + ".");
        List<Binding> permitting = standing.stream()
                .filter(binding -> binding.terms().permissions().contains(permission))
                .toList();
        if (permitting.isEmpty()) {
            return List.of(
                    bound,
                    Check.failed(
                            "permission",
                            "No binding of the Principal grants " + permission
                                    + ". An admin can grant one that does."));
        }
        Check permitted = Check.passed("permission", "Grants " + permission + ".");
        List<Binding> ready = permitting.stream()
                .filter(binding -> binding.isReadyFor(target))
                .toList();
        if (ready.isEmpty()) {
            return List.of(bound, permitted, unready(permitting.getFirst()));
        }
        Check current =
                Check.passed("ready", "Ready for revision %d: %s.".formatted(target.revision(), describe(ready)));
        return ready.stream().allMatch(Binding::needsTokens)
                ? List.of(bound, permitted, current, ownership(claim.get()))
                : List.of(bound, permitted, current);
    }

    private static String absence(List<Binding> revoked) {
        return revoked.isEmpty()
                ? "Neither the Principal nor its role has a binding."
                : "The binding %s is revoked. %s"
                        .formatted(
                                revoked.getFirst().id(),
                                revoked.getFirst().status().ready().message());
    }

    private static Check unready(Binding binding) {
        return Check.failed(
                "ready",
                requireNonNullElse(
                        binding.status().ready().message(),
                        "The binding is Ready for an earlier revision. See the steps of the last apply."));
    }

    /** A binding stays Ready past its proof's end until a worker notices, but no token is issued for it. */
    private static Check ownership(Optional<Claim> claim) {
        return claim.filter(Claim::isProved)
                .map(proved -> Check.passed(
                        "ownership", "%s is proved until %s.".formatted(proved.resource(), proved.provedUntil())))
                .orElseGet(() -> Check.failed(
                        "ownership",
                        "The proof of ownership has lapsed. See that a worker is running, which checks it again."));
    }

    private static String describe(List<Binding> bindings) {
        return bindings.stream()
                .map(binding -> "%s (%s, delivery %s)"
                        .formatted(
                                binding.id(),
                                binding.terms().subjectRef().key(),
                                binding.terms().delivery().type()))
                .collect(Collectors.joining(", "));
    }
}
