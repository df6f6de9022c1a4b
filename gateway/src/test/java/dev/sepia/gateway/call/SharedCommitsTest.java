package dev.sepia.gateway.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class SharedCommitsTest {
    private static final int SLOW = 1;
    private static final int REFUSED = -1;

    private final List<List<Integer>> commits = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> disk = new CompletableFuture<>();

    @Test
    void writesThatWaitShareACommitAndEachHearsItsOwnResult() throws Exception {
        var shared = new SharedCommits<>(this::commit, Duration.ofMinutes(1));
        var writes = List.of(waiting(shared, SLOW), waiting(shared, 2), waiting(shared, 3));
        assertThat(writes).noneMatch(FutureTask::isDone);

        disk.complete(null);

        for (int index = 0; index < writes.size(); index++) {
            assertThat(writes.get(index).get()).isEqualTo(10 * (index + 1));
        }
        assertThat(commits).containsExactly(List.of(SLOW), List.of(2, 3));
    }

    @Test
    void aFailedCommitFailsAllWhoSharedItAndNoLaterWrite() {
        var shared = new SharedCommits<>(this::commit, Duration.ofMinutes(1));
        var _ = waiting(shared, SLOW);
        var writes = List.of(waiting(shared, REFUSED), waiting(shared, 3));

        disk.complete(null);

        writes.forEach(write -> assertThatThrownBy(write::get).cause().hasMessage("refused"));
        assertThat(shared.write(4)).isEqualTo(40);
    }

    @Test
    void aCommitThatNeverEndsHoldsUpNoOther() {
        var shared = new SharedCommits<>(this::commit, Duration.ofMillis(1));
        var stuck = waiting(shared, SLOW);

        assertThat(shared.write(2)).isEqualTo(20);
        assertThat(stuck).isNotDone();
        disk.complete(null);
    }

    private List<Integer> commit(List<Integer> writes) {
        if (writes.contains(SLOW)) {
            disk.join();
        }
        if (writes.contains(REFUSED)) {
            throw new IllegalStateException("refused");
        }
        commits.add(List.copyOf(writes));
        return writes.stream().map(write -> 10 * write).toList();
    }

    /** Returns once the write waits for something. */
    private static FutureTask<Integer> waiting(SharedCommits<Integer, Integer> shared, int write) {
        var task = new FutureTask<>(() -> shared.write(write));
        Thread thread = Thread.ofPlatform().daemon().start(task);
        while (thread.getState() == Thread.State.RUNNABLE || thread.getState() == Thread.State.BLOCKED) {
            Thread.onSpinWait();
        }
        return task;
    }
}
