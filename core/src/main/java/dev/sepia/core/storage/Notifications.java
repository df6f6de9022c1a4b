package dev.sepia.core.storage;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Wakes waiters in every process once a transaction commits, through LISTEN/NOTIFY. A notification only says "read
 * again": after a reconnect every waiter is woken, because some may have been missed.
 */
@Component
public class Notifications implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Notifications.class);

    private final JdbcClient jdbc;
    private final DatabaseSettings database;
    private final Map<String, Set<Subscription>> subscriptions = new ConcurrentHashMap<>();
    private volatile @Nullable Thread listener;

    Notifications(JdbcClient jdbc, DatabaseSettings database) {
        this.jdbc = jdbc;
        this.database = database;
    }

    public void publish(Identifier topic) {
        jdbc.sql("select pg_notify('sepia', ?)").param(topic.value()).query(row -> {});
    }

    /** Reads again after each notification for as long as the value is pending, but no longer than {@code wait}. */
    public <T> T readWhile(Identifier topic, Duration wait, Supplier<T> read, Predicate<T> pending)
            throws InterruptedException {
        Instant deadline = Instant.now().plus(wait);
        try (Subscription changes = subscribe(topic)) {
            T value = read.get();
            while (pending.test(value) && changes.await(Duration.between(Instant.now(), deadline))) {
                value = read.get();
            }
            return value;
        }
    }

    /** Subscribe first and read second, or a change in between is missed. */
    public Subscription subscribe(Identifier topic) {
        var subscription = new Subscription(topic.value());
        subscriptions.compute(topic.value(), (_, present) -> {
            Set<Subscription> all = present == null ? ConcurrentHashMap.newKeySet() : present;
            all.add(subscription);
            return all;
        });
        return subscription;
    }

    @Override
    public void start() {
        listener = Thread.ofVirtual().name("notifications").start(this::listenUntilStopped);
    }

    @Override
    public void stop() {
        Thread stopping = listener;
        listener = null;
        if (stopping != null) {
            stopping.interrupt();
        }
    }

    @Override
    public boolean isRunning() {
        return listener != null;
    }

    /** Starts before, and stops after, everything that waits. */
    @Override
    public int getPhase() {
        return 0;
    }

    private void listenUntilStopped() {
        try {
            while (true) {
                listen();
                Thread.sleep(Duration.ofSeconds(1));
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private void listen() {
        try (Connection connection = DriverManager.getConnection(database.url(), database.user(), database.password());
                Statement statement = connection.createStatement()) {
            statement.execute("listen sepia");
            subscriptions.keySet().forEach(this::wake);
            do {
                for (PGNotification notification :
                        connection.unwrap(PGConnection.class).getNotifications(30_000)) {
                    wake(notification.getParameter());
                }
            } while (connection.isValid(5));
        } catch (SQLException failure) {
            if (isRunning()) {
                LOG.warn("Lost the connection that listens for changes; reconnecting: {}", failure.getMessage());
            }
        }
    }

    private void wake(String topic) {
        subscriptions.getOrDefault(topic, Set.of()).forEach(Subscription::wake);
    }

    public final class Subscription implements AutoCloseable {
        private final String topic;
        private final Semaphore signals = new Semaphore(0);

        private Subscription(String topic) {
            this.topic = topic;
        }

        /** Returns false if the time ran out with no notification. */
        @CanIgnoreReturnValue
        public boolean await(Duration timeout) throws InterruptedException {
            boolean woken = signals.tryAcquire(timeout.toNanos(), TimeUnit.NANOSECONDS);
            signals.drainPermits();
            return woken;
        }

        public void wake() {
            signals.release();
        }

        @Override
        public void close() {
            subscriptions.computeIfPresent(topic, (_, all) -> {
                all.remove(this);
                return all.isEmpty() ? null : all;
            });
        }
    }
}
