package dev.sepia.e2e.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;

/** The times of one kind of work, in milliseconds. */
final class Samples {
    static final int CLIENTS = 16;
    private static final int TURNS = 5;

    private final Collection<Double> milliseconds = new ConcurrentLinkedQueue<>();
    private final List<Double> rates = new ArrayList<>();

    /**
     * Each kind of work is done by that many clients, again and again. The kinds take turns, so that a busy machine
     * slows all of them alike.
     */
    static List<Samples> inTurns(int clients, Runnable... kinds) {
        var all = new ArrayList<Samples>();
        for (Runnable work : kinds) {
            new Samples().repeat(clients, Duration.ofSeconds(1), work);
            all.add(new Samples());
        }
        for (int turn = 0; turn < TURNS; turn++) {
            for (int kind = 0; kind < kinds.length; kind++) {
                all.get(kind).repeat(clients, Duration.ofSeconds(1), kinds[kind]);
            }
        }
        return all;
    }

    /** Gives the compilers of both JVMs time to finish. */
    static void warmUp(Runnable work) {
        warmUp(work, 30);
    }

    static void warmUp(Runnable work, int seconds) {
        new Samples().repeat(4, Duration.ofSeconds(seconds), work);
    }

    /** Adds a turn of one client: a fiftieth of a second, and at least one sample. {@code before} is not timed. */
    void briefly(Runnable before, Runnable work) {
        long start = System.nanoTime();
        do {
            before.run();
            time(work);
        } while (System.nanoTime() - start < Duration.ofMillis(20).toNanos());
    }

    void time(Runnable work) {
        long start = System.nanoTime();
        work.run();
        add(Duration.ofNanos(System.nanoTime() - start));
    }

    void add(Duration time) {
        milliseconds.add(time.toNanos() / 1e6);
    }

    double median() {
        return percentile(50);
    }

    double percentile(int percent) {
        return percentile(milliseconds, percent);
    }

    /** The median of the turns. */
    double perSecond() {
        return percentile(rates, 50);
    }

    private void repeat(int clients, Duration duration, Runnable work) {
        int before = milliseconds.size();
        long start = System.nanoTime();
        Runnable client = () -> {
            while (System.nanoTime() - start < duration.toNanos()) {
                time(work);
            }
        };
        try (var threads = Executors.newCachedThreadPool()) {
            var running = new ArrayList<CompletableFuture<Void>>();
            for (int index = 0; index < clients; index++) {
                running.add(CompletableFuture.runAsync(client, threads));
            }
            running.forEach(CompletableFuture::join);
        }
        rates.add((milliseconds.size() - before) * 1e9 / (System.nanoTime() - start));
    }

    private static double percentile(Collection<Double> values, int percent) {
        List<Double> sorted = values.stream().sorted().toList();
        return sorted.get((sorted.size() - 1) * percent / 100);
    }
}
