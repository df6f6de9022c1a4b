package dev.sepia.e2e.bench;

import java.util.ArrayList;
import java.util.List;

/** The times of one kind of work, in milliseconds. */
final class Samples {
    private final List<Double> milliseconds = new ArrayList<>();

    void time(Runnable work) {
        long start = System.nanoTime();
        work.run();
        milliseconds.add((System.nanoTime() - start) / 1e6);
    }

    double median() {
        return percentile(50);
    }

    double percentile(int percent) {
        List<Double> sorted = milliseconds.stream().sorted().toList();
        return sorted.get((sorted.size() - 1) * percent / 100);
    }
}
