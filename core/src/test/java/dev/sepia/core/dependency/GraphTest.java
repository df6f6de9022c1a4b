package dev.sepia.core.dependency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.capsule.CapsuleId;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GraphTest {
    private static final int CAPSULES = 12;

    /** The oracle is a table of who reaches whom, closed by brute force. */
    @Test
    void anEdgeIsRefusedExactlyWhenItClosesACycleAndTheCycleNamedIsReal() {
        var random = new Random(7);
        int refused = 0;
        for (int round = 0; round < 300; round++) {
            var graph = new Graph();
            var edges = new HashSet<List<CapsuleId>>();
            boolean[][] reaches = new boolean[CAPSULES][CAPSULES];
            IntStream.range(0, CAPSULES).forEach(each -> reaches[each][each] = true);

            for (int step = 0; step < 40; step++) {
                int consumer = random.nextInt(CAPSULES);
                int producer = random.nextInt(CAPSULES);
                Optional<List<CapsuleId>> cycle = graph.cycleThrough(id(consumer), id(producer));

                assertThat(cycle.isPresent())
                        .as("round %d, step %d", round, step)
                        .isEqualTo(reaches[producer][consumer]);
                if (cycle.isPresent()) {
                    refused++;
                    List<CapsuleId> path = cycle.get();
                    assertThat(path).startsWith(id(consumer), id(producer)).endsWith(id(consumer));
                    IntStream.range(1, path.size() - 1)
                            .forEach(at -> assertThat(edges).contains(path.subList(at, at + 2)));
                } else {
                    graph.add(id(consumer), id(producer));
                    edges.add(List.of(id(consumer), id(producer)));
                    for (boolean[] from : reaches) {
                        for (int to = 0; to < CAPSULES; to++) {
                            from[to] |= from[consumer] && reaches[producer][to];
                        }
                    }
                }
            }
        }
        assertThat(refused).as("both answers are common").isBetween(2_000, 10_000);
    }

    @Test
    void aLongLadderNeedsNeitherADeepStackNorEveryPath() {
        var graph = new Graph();
        for (int rung = 0; rung < 50_000; rung++) {
            graph.add(id(rung), id(rung + 1));
            graph.add(id(rung), id(rung + 2));
        }

        assertThat(graph.cycleThrough(id(50_000), id(0)).orElseThrow()).hasSize(25_002);
        assertThat(graph.cycleThrough(id(-1), id(0))).isEmpty();
    }

    private static CapsuleId id(int number) {
        return new CapsuleId("cap_" + number);
    }
}
