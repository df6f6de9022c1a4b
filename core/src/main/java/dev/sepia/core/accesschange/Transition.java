package dev.sepia.core.accesschange;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import dev.sepia.core.accesschange.AccessChange.Action;
import dev.sepia.core.accesschange.AccessChange.Holder;
import dev.sepia.core.accesschange.AccessChange.ValueChange;
import dev.sepia.core.binding.Binding;
import dev.sepia.core.binding.Subject;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.declaration.Access;
import dev.sepia.core.declaration.InterfaceSpec;
import dev.sepia.core.interfaces.Condition;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.Owner;
import dev.sepia.core.interfaces.Phase;
import dev.sepia.core.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One Interface and its bindings that are not revoked, before and after an apply.
 *
 * @param before absent when the Interface is new
 */
record Transition(
        @Nullable Interface before, List<Binding> bindingsBefore, Interface after, List<Binding> bindingsAfter) {
    private static final List<String> FIELDS = List.of(
            "name",
            "labels",
            "spec.type",
            "spec.version",
            "spec.document",
            "spec.inputs",
            "spec.access.visibility",
            "spec.access.policyRef",
            "spec.access.resourceUriInput");

    private record Permit(Subject subject, String delivery, String permission) {}

    /** Empty if there is nothing to tell a reviewer. */
    Optional<AccessChange> describe(Capsule capsule, People people) {
        Set<Permit> usableBefore = before == null ? Set.of() : usable(before, bindingsBefore);
        Set<Permit> usableAfter = usable(after, bindingsAfter);
        // A grant counts even while its Interface is not resolved, because it comes into force with no further review.
        Set<Permit> gains = Sets.union(
                Sets.difference(usableAfter, usableBefore),
                Sets.difference(permits(bindingsAfter), permits(bindingsBefore)));
        Set<Permit> loses = Sets.union(
                Sets.difference(usableBefore, usableAfter),
                Sets.difference(permits(bindingsBefore), permits(bindingsAfter)));
        List<ValueChange> fields = fields();
        List<ValueChange> inputs = inputs();
        Action action = action(fields, inputs);
        String conflict = after.status()
                .conditions()
                .find(Condition.BLUEPRINT_CONFLICT)
                .map(Condition::message)
                .orElse(null);
        boolean owned = after.owner().equals(Owner.of(capsule.id()));
        if (action == Action.KEEP && gains.isEmpty() && loses.isEmpty() && (conflict == null || !owned)) {
            return Optional.empty();
        }

        InterfaceSpec spec = after.spec();
        // What is private on either side stays out of a member's sight.
        Access.Visibility visibility =
                before != null && before.spec().access().visibility() == Access.Visibility.PRIVATE
                        ? Access.Visibility.PRIVATE
                        : spec.access().visibility();
        return Optional.of(new AccessChange(
                action,
                new AccessChange.Target(
                        before == null ? null : before.id(),
                        after.name(),
                        spec.type(),
                        spec.version(),
                        visibility,
                        !owned),
                fields,
                inputs,
                holders(gains, people),
                holders(loses, people),
                holders(action == Action.KEEP ? Set.of() : Sets.intersection(usableBefore, usableAfter), people),
                before == null ? List.of() : people.recentUsersOf(before.id()),
                problem(),
                owned ? conflict : null));
    }

    private @Nullable String problem() {
        if (!isResolved(after)) {
            return after.isRetired() ? null : after.status().problem();
        }
        return bindingsAfter.stream()
                        .anyMatch(binding -> binding.terms().delivery().lacksAnAudience(after.spec()))
                ? "Its oauth2 bindings will not be Ready. Set spec.access.resourceUriInput to the input that holds the server's URL."
                : null;
    }

    private Action action(List<ValueChange> fields, List<ValueChange> inputs) {
        if (before == null) {
            return Action.ADD;
        }
        if (after.isRetired() != before.isRetired()) {
            return Action.RETIRE;
        }
        if (isResolved(after) != isResolved(before)) {
            return isResolved(after) ? Action.RESUME : Action.SUSPEND;
        }
        if (!inputs.isEmpty()) {
            return Action.MOVE;
        }
        return fields.isEmpty() ? Action.KEEP : Action.CHANGE;
    }

    private List<ValueChange> fields() {
        if (before == null) {
            return List.of();
        }
        JsonNode old = Json.MAPPER.valueToTree(before.declaration());
        JsonNode next = Json.MAPPER.valueToTree(after.declaration());
        return FIELDS.stream()
                .map(field -> new ValueChange(field, at(old, field), at(next, field), false))
                .filter(change -> !Objects.equals(change.before(), change.after()))
                .toList();
    }

    /** In a forecast, an input of a Resolved Interface that has no value is one that is known only after the apply. */
    private List<ValueChange> inputs() {
        if (!isResolved(after)) {
            return List.of();
        }
        Map<String, JsonNode> old = valuesOf(before);
        Map<String, JsonNode> next = valuesOf(after);
        return Sets.union(after.spec().inputs().keySet(), old.keySet()).stream()
                .sorted()
                .map(name -> new ValueChange(
                        name,
                        old.get(name),
                        next.get(name),
                        after.spec().inputs().containsKey(name) && !next.containsKey(name)))
                .filter(change -> change.unknown() || !Objects.equals(change.before(), change.after()))
                .toList();
    }

    private static Set<Permit> usable(Interface target, List<Binding> bindings) {
        return permits(bindings.stream()
                .filter(binding -> isResolved(target) && binding.wasGrantedFor(target.spec()))
                .filter(binding -> !binding.terms().delivery().lacksAnAudience(target.spec()))
                .toList());
    }

    private static Set<Permit> permits(List<Binding> bindings) {
        return bindings.stream()
                .map(Binding::terms)
                .flatMap(terms -> terms.permissions().stream()
                        .map(permission ->
                                new Permit(terms.subjectRef(), terms.delivery().type(), permission)))
                .collect(Collectors.toSet());
    }

    private static List<Holder> holders(Set<Permit> permits, People people) {
        return permits.stream()
                .collect(Collectors.groupingBy(
                        permit -> permit.subject() + permit.delivery(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(held -> new Holder(
                        held.getFirst().subject(),
                        people.nameOf(held.getFirst().subject()),
                        held.stream().map(Permit::permission).sorted().toList(),
                        held.getFirst().delivery()))
                .toList();
    }

    private static Map<String, JsonNode> valuesOf(@Nullable Interface target) {
        return target == null ? Map.of() : requireNonNullElse(target.status().resolvedInputs(), Map.of());
    }

    private static @Nullable JsonNode at(JsonNode declaration, String field) {
        JsonNode value = declaration.at("/" + field.replace('.', '/'));
        return value.isMissingNode() ? null : value;
    }

    private static boolean isResolved(Interface target) {
        return target.status().phase() == Phase.RESOLVED;
    }
}
