package dev.sepia.core.binding;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.access.Role;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.Phase;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Why a Principal may or may not use an Interface. The first check that fails says what to do. */
public record Explanation(boolean allowed, List<Check> checks) {
    public record Check(String name, boolean ok, String detail) {}

    /**
     * @param role absent for someone who is not a member
     * @param bindings those of the Principal and of its roles that are not revoked
     */
    static Explanation of(Interface target, @Nullable Role role, List<Binding> bindings, String permission) {
        List<Binding> permitting = bindings.stream()
                .filter(binding -> binding.terms().permissions().contains(permission))
                .toList();
        List<Check> checks = List.of(
                role == null
                        ? new Check("member", false, "Not a member of the Workspace. An admin can add the Principal.")
                        : new Check("member", true, "Has the role " + role.wireName() + " in the Workspace."),
                target.status().phase() == Phase.RESOLVED
                        ? new Check("interface", true, "Resolved at revision " + target.revision() + ".")
                        : new Check("interface", false, target.status().problem()),
                bindings.isEmpty()
                        ? new Check(
                                "binding",
                                false,
                                "Neither the Principal nor its role has a binding. An admin can grant one.")
                        : new Check("binding", true, "Bound by " + idsOf(bindings) + "."),
                permitting.isEmpty()
                        ? new Check(
                                "permission",
                                false,
                                "No binding of the Principal grants " + permission + ". Grant one that does.")
                        : new Check("permission", true, "Granted by " + idsOf(permitting) + "."),
                readiness(target, permitting));
        return new Explanation(checks.stream().allMatch(Check::ok), checks);
    }

    private static Check readiness(Interface target, List<Binding> permitting) {
        List<Binding> ready = permitting.stream()
                .filter(binding -> binding.isReadyFor(target))
                .toList();
        if (!ready.isEmpty()) {
            return new Check("ready", true, "Ready for revision %d: %s.".formatted(target.revision(), idsOf(ready)));
        }
        String problem = permitting.stream()
                .findFirst()
                .map(binding -> requireNonNullElse(
                        binding.status().ready().message(),
                        "The binding is Ready for an earlier revision. See the steps of the last apply."))
                .orElse("There is no binding that could be Ready.");
        return new Check("ready", false, problem);
    }

    private static String idsOf(List<Binding> bindings) {
        return bindings.stream().map(binding -> binding.id().value()).sorted().collect(Collectors.joining(", "));
    }
}
