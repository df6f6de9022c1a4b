package dev.sepia.core.accesschange;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.accesschange.AccessChange.Holder;
import dev.sepia.core.binding.Subject;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.installconfig.Consumption;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The changes to what a Capsule's app uses for whoever signs in to it. */
final class Consuming {
    private Consuming() {}

    /** One that has a problem is told in every plan, because nobody can sign in while it lasts. */
    static List<AccessChange> changes(Capsule capsule, List<Consumption> before, List<Consumption> after) {
        Stream<AccessChange> ended = before.stream()
                .filter(old -> old.interfaceId() != null && after.stream().noneMatch(next -> grantsTheSame(old, next)))
                .map(old -> change(old, List.of(), app(capsule, old), null));
        Stream<AccessChange> begun = after.stream()
                .filter(next -> before.stream().noneMatch(old -> grantsTheSame(old, next)))
                .map(next -> next.problem() == null
                        ? change(next, app(capsule, next), List.of(), null)
                        : change(
                                next,
                                List.of(),
                                List.of(),
                                "Nobody can sign in to the app. "
                                        + next.problem().message()));
        return Stream.concat(ended, begun).toList();
    }

    private static boolean grantsTheSame(Consumption one, Consumption other) {
        return one.interfaceId() != null
                && one.interfaceId().equals(other.interfaceId())
                && Set.copyOf(one.permissions()).equals(Set.copyOf(other.permissions()))
                && one.delivery().equals(other.delivery());
    }

    private static List<Holder> app(Capsule capsule, Consumption consumed) {
        var subject = new Subject(Subject.Kind.CAPSULE, capsule.id().value());
        return List.of(new Holder(
                subject,
                capsule.name(),
                consumed.permissions(),
                consumed.delivery().type()));
    }

    private static AccessChange change(
            Consumption consumed, List<Holder> gains, List<Holder> loses, @Nullable String problem) {
        var target = new AccessChange.Target(
                consumed.interfaceId(),
                requireNonNullElse(consumed.interfaceName(), consumed.key()),
                consumed.type(),
                consumed.version(),
                null,
                false);
        return AccessChange.about(AccessChange.Action.CONSUME, target, gains, loses, problem);
    }
}
