package dev.sepia.gateway.upstream;

import com.google.common.base.Stopwatch;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Bounds what all servers' messages together hold in memory. A message that finds no room is left unread until there is
 * some, since refusing it would lose the result of a tool that has run. One job at a time may overdraw, up to its own
 * allowance, so that half-read messages never wait for each other for ever.
 */
final class ReplyMemory {
    /** Small messages go on flowing while large ones wait. */
    private static final int FREE_BYTES = 32 << 10;

    private static final int BYTES_IN_ALL = 16 << 20;

    /** A server that stalls in mid-message cannot take the room of the others. */
    private static final int BYTES_PER_HOST = 4 << 20;

    /** A node of a JSON tree takes as much heap as this many bytes of text do on their way through. */
    private static final int BYTES_PER_TOKEN = 8;

    private static final int LOOK_AGAIN_MILLIS = 100;

    private final Multiset<String> held = HashMultiset.create();
    private final List<Room> overdrawn = new ArrayList<>();
    private final Duration patience;

    /** A message that has overdrawn for longer than {@code patience}, and is still not whole, yields to one that waits. */
    ReplyMemory(Duration patience) {
        this.patience = patience;
    }

    /** {@code cutOff} ends the reading of the message, and must not block. */
    Room room(String host, Allowance job, Runnable cutOff) {
        return new Room(host, job, cutOff);
    }

    /** The room of one message. One thread fills it, and any may free it afterwards. */
    final class Room {
        private final String host;
        private final Allowance job;
        private final Runnable cutOff;
        private final Stopwatch overdraft = Stopwatch.createUnstarted();
        private volatile boolean whole;
        private volatile boolean stalled;
        private long size;
        private int charged;

        private Room(String host, Allowance job, Runnable cutOff) {
            this.host = host;
            this.job = job;
            this.cutOff = cutOff;
        }

        boolean isFree() {
            return size <= FREE_BYTES;
        }

        void add(int bytes) throws Allowance.Exceeded {
            size += bytes;
            if (!isFree()) {
                take(this, bytes);
            }
        }

        /** The last step, once the text is whole. */
        void addTokens(long tokens) throws Allowance.Exceeded {
            whole = true;
            add(Math.toIntExact(tokens * BYTES_PER_TOKEN));
        }

        boolean hasStalled() {
            return stalled;
        }

        private void yieldIfStalled() {
            if (!whole && !stalled && overdraft.elapsed().compareTo(patience) >= 0) {
                stalled = true;
                cutOff.run();
            }
        }

        void free() {
            if (!isFree()) {
                give(this);
            }
        }
    }

    private synchronized void take(Room room, int bytes) throws Allowance.Exceeded {
        while (!overdrawn.contains(room)) {
            if (held.size() + bytes <= BYTES_IN_ALL && held.count(room.host) + bytes <= BYTES_PER_HOST) {
                held.add(room.host, bytes);
                room.charged += bytes;
                return;
            }
            if (overdrawn.stream().allMatch(other -> other.job.equals(room.job))) {
                overdrawn.add(room);
                room.overdraft.reset().start();
                return;
            }
            overdrawn.forEach(Room::yieldIfStalled);
            if (room.job.isOver() || !awaitChange()) {
                throw new Allowance.Exceeded("sent a large reply while others filled Sepia's memory for them");
            }
        }
    }

    private synchronized void give(Room room) {
        held.remove(room.host, room.charged);
        room.charged = 0;
        overdrawn.remove(room);
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
    private synchronized boolean awaitChange() {
        try {
            wait(LOOK_AGAIN_MILLIS);
            return true;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
