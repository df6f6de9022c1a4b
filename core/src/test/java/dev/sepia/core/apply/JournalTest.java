package dev.sepia.core.apply;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.apply.Journal.Entry;
import dev.sepia.core.apply.Journal.Kind;
import dev.sepia.core.state.StateFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class JournalTest {
    /** What OpenTofu does to one address, in order. */
    private static final List<List<String>> CHANGES = List.of(
            List.of("create"),
            List.of("update"),
            List.of("delete"),
            List.of("read"),
            List.of("delete", "create"),
            List.of("create", "delete"));

    @Test
    void whereverAnApplyIsKilledTheRecoveryNamesExactlyWhatTheStateLacks() {
        int withBoth = 0;
        for (int seed = 0; seed < 2_000; seed++) {
            var apply = new SimulatedApply(new Random(seed));
            apply.runUntilKilled();

            Recovery recovery = new Journal(apply.journal).missingFrom(apply.saved, false);

            assertThat(recovery.unrecorded()).as("seed %d", seed).containsExactlyInAnyOrderElementsOf(apply.orphans());
            assertThat(recovery.inFlight()).as("seed %d", seed).containsExactlyInAnyOrderElementsOf(apply.changing);
            withBoth += recovery.unrecorded().isEmpty() || recovery.inFlight().isEmpty() ? 0 : 1;
        }
        assertThat(withBoth).as("kills that left both kinds").isGreaterThan(100);
    }

    @Test
    void aResourceWithoutAnIdIsMatchedByItsAddress() {
        var journal = new Journal(List.of(
                new Entry(Kind.COMPLETED, "create", "a.saved", null),
                new Entry(Kind.COMPLETED, "create", "a.lost", null)));

        assertThat(journal.missingFrom(List.of(new StateFile.Instance("a.saved", "secret")), false)
                        .unrecorded())
                .containsExactly(new Recovery.Unrecorded("a.lost", null));
    }

    @Test
    void aFailedCreateThatIsNotInTheFinalStateLeftNothing() {
        var journal = new Journal(List.of(
                new Entry(Kind.STARTED, "create", "a.refused", null),
                new Entry(Kind.ERRORED, "create", "a.refused", null)));

        assertThat(journal.missingFrom(List.of(), true).namesAnything()).isFalse();
    }

    /** Changes a pretend cloud in a random order, and now and then saves the state. */
    private static final class SimulatedApply {
        final List<Entry> journal = new ArrayList<>();
        final Set<Recovery.InFlight> changing = new HashSet<>();
        List<StateFile.Instance> saved;

        private final Random random;
        private final Map<String, String> cloud = new HashMap<>();
        private final List<Deque<Entry>> work = new ArrayList<>();

        SimulatedApply(Random random) {
            this.random = random;
            for (int index = random.nextInt(12); index >= 0; index--) {
                String address = "thing.each[" + index + "]";
                List<String> actions = CHANGES.get(random.nextInt(CHANGES.size()));
                if (actions.contains("update") || actions.contains("delete")) {
                    cloud.put(address, "old-" + index);
                }
                var events = new ArrayDeque<Entry>();
                for (String action : actions) {
                    String id = (action.equals("create") ? "new-" : "old-") + index;
                    boolean fails = random.nextInt(8) == 0;
                    events.add(new Entry(Kind.STARTED, action, address, null));
                    events.add(new Entry(fails ? Kind.ERRORED : Kind.COMPLETED, action, address, id));
                    if (fails) {
                        break;
                    }
                }
                work.add(events);
            }
            saved = instances();
        }

        void runUntilKilled() {
            while (!work.isEmpty() && random.nextInt(25) > 0) {
                Entry event = work.get(random.nextInt(work.size())).remove();
                work.removeIf(Deque::isEmpty);
                perform(event);
                journal.add(event);
                if (random.nextInt(10) == 0) {
                    saved = instances();
                }
            }
        }

        List<Recovery.Unrecorded> orphans() {
            return instances().stream()
                    .filter(instance -> !saved.contains(instance))
                    .map(instance -> new Recovery.Unrecorded(instance.address(), instance.id()))
                    .toList();
        }

        private void perform(Entry event) {
            var resource = new Recovery.InFlight(event.address());
            boolean mayBeHalfMade =
                    event.kind() == Kind.ERRORED && event.action().equals("create");
            if (mayBeHalfMade
                    || (event.kind() == Kind.STARTED && !event.action().equals("read"))) {
                changing.add(resource);
            } else {
                changing.remove(resource);
            }
            if (event.kind() == Kind.COMPLETED && event.action().equals("create")) {
                cloud.put(event.address(), String.valueOf(event.id()));
            } else if (event.kind() == Kind.COMPLETED && event.action().equals("delete")) {
                cloud.remove(event.address(), event.id());
            }
        }

        private List<StateFile.Instance> instances() {
            return cloud.entrySet().stream()
                    .map(resource -> new StateFile.Instance(resource.getKey(), resource.getValue()))
                    .toList();
        }
    }
}
