package dev.sepia.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Every REST read, console page and listing command, in a large Workspace and in one of a tenth its size. */
class BreadthBenchmark {
    private static final int CAPSULES = Integer.getInteger("bench.capsules", 10_000);
    private static final int TURNS = 5;

    /** One installation's reads, and their times. */
    private record Timed(Map<String, Runnable> reads, Amnesia amnesia, Map<String, Samples> samples) {
        static Timed prepare(LargeWorkspace workspace, int capsules, Amnesia amnesia) throws Exception {
            Map<String, Runnable> requests = Reads.overHttp(workspace);
            workspace.growTo(capsules);
            Samples.warmUp(() -> requests.values().forEach(Runnable::run), 15);
            var reads = new TreeMap<>(requests);
            reads.putAll(Reads.byCommand(workspace.member));
            return new Timed(reads, amnesia, new HashMap<>());
        }

        void takeTurn(String name) {
            samples.computeIfAbsent(name, _ -> new Samples()).briefly(amnesia, reads.get(name));
        }

        double median(String name) {
            return samples.get(name).median();
        }
    }

    /** The two sizes take turns, so a busy machine slows both alike. A read's turns are too far apart to share a pause. */
    @Test
    void everyRead() throws Exception {
        try (var server = Baseline.mcpServer("");
                var tenth = new LargeWorkspace(server.url());
                var whole = new LargeWorkspace(server.url());
                var forgetTenth = new Amnesia(tenth.stack);
                var forgetWhole = new Amnesia(whole.stack)) {
            Timed large = Timed.prepare(whole, CAPSULES, forgetWhole);
            Timed small = Timed.prepare(tenth, CAPSULES / 10, forgetTenth);
            Set<String> names = large.reads().keySet();
            assertThat(small.reads()).containsOnlyKeys(names);

            for (int turn = 0; turn < TURNS; turn++) {
                for (String name : names) {
                    small.takeTurn(name);
                    large.takeTurn(name);
                }
            }

            System.out.printf(
                    "%nMedians with %,d and with %,d Capsules (%s in the database)%n",
                    CAPSULES / 10, CAPSULES, whole.storedSize());
            names.stream()
                    .sorted(Comparator.comparingDouble(large::median).reversed())
                    .forEach(name -> System.out.printf(
                            "  %7.1f ms  %7.1f ms  %4.1f x  %s%n",
                            small.median(name), large.median(name), large.median(name) / small.median(name), name));
        }
    }
}
