package dev.sepia.core.interfaces;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** At most one condition of each type, whatever its letter case. */
public record Conditions(@JsonValue List<Condition> all) {
    public static final Conditions NONE = new Conditions(List.of());

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Conditions {
        all = List.copyOf(all);
    }

    public Optional<Condition> find(String type) {
        return all.stream()
                .filter(condition -> condition.type().equalsIgnoreCase(type))
                .findFirst();
    }

    /** The time of the last transition stays as it is unless the status changes. */
    public Conditions with(Condition next) {
        return replacing(find(next.type())
                .filter(current -> current.status() == next.status())
                .map(current -> next.since(current.lastTransitionAt()))
                .orElse(next));
    }

    Conditions replacing(Condition next) {
        var conditions = new ArrayList<>(all);
        find(next.type())
                .ifPresentOrElse(current -> conditions.set(all.indexOf(current), next), () -> conditions.add(next));
        return new Conditions(conditions);
    }

    Conditions without(String type) {
        return new Conditions(
                all.stream().filter(condition -> !condition.type().equals(type)).toList());
    }
}
