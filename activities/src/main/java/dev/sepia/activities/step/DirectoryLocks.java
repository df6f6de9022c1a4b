package dev.sepia.activities.step;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.sepia.core.run.RunId;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Lets one thread at a time use a change's directory. An attempt that Temporal has given up on may still be in it. */
@Component
class DirectoryLocks {
    private final LoadingCache<RunId, Lock> locks =
            CacheBuilder.newBuilder().weakValues().build(CacheLoader.from(() -> new ReentrantLock()));

    <T> T holding(RunId plan, Supplier<T> work) {
        Lock lock = locks.getUnchecked(plan);
        lock.lock();
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }
}
