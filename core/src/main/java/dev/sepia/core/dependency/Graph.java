package dev.sepia.core.dependency;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.capsule.CapsuleId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Who reads whom in one Workspace. It never holds a cycle. */
final class Graph {
    private final Map<CapsuleId, List<CapsuleId>> producers = new HashMap<>();

    void add(CapsuleId consumer, CapsuleId producer) {
        producers.computeIfAbsent(consumer, _ -> new ArrayList<>()).add(producer);
    }

    /** The shortest cycle that this edge would close, from the consumer back to itself. Each Capsule reads the next. */
    Optional<List<CapsuleId>> cycleThrough(CapsuleId consumer, CapsuleId producer) {
        var readBy = new HashMap<>(Map.of(producer, consumer));
        var frontier = new ArrayDeque<>(List.of(producer));
        while (!frontier.isEmpty() && !readBy.containsKey(consumer)) {
            CapsuleId reader = frontier.remove();
            for (CapsuleId next : producers.getOrDefault(reader, List.of())) {
                if (readBy.putIfAbsent(next, reader) == null) {
                    frontier.add(next);
                }
            }
        }
        if (!readBy.containsKey(consumer)) {
            return Optional.empty();
        }
        var cycle = new ArrayDeque<>(List.of(consumer));
        do {
            cycle.addFirst(requireNonNull(readBy.get(cycle.getFirst())));
        } while (!cycle.getFirst().equals(consumer));
        return Optional.of(List.copyOf(cycle));
    }
}
