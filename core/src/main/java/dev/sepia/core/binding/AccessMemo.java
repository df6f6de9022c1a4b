package dev.sepia.core.binding;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sepia.core.access.WorkspaceId;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Remembers the answers to queries that read nothing but a Workspace's Interfaces and bindings. Every use reads the
 * Workspace's {@code access_version}, which each write to those tables moves, so an answer is as current as the query.
 *
 * @param <Q> a record. A caller chooses its text, so that counts towards the limit on memory
 */
final class AccessMemo<Q, T> {
    private static final int MOST_BYTES = 8 << 20;
    private static final int BYTES_OF_AN_ENTRY = 512;

    private final JdbcClient jdbc;
    private final Cache<Q, Answer<T>> answers;

    private record Answer<T>(List<String> version, List<T> rows) {}

    AccessMemo(JdbcClient jdbc, ToIntFunction<T> storedBytes) {
        this.jdbc = jdbc;
        this.answers = Caffeine.newBuilder()
                .maximumWeight(MOST_BYTES)
                .<Q, Answer<T>>weigher((question, answer) -> BYTES_OF_AN_ENTRY
                        + question.toString().length()
                        + answer.rows().stream().mapToInt(storedBytes).sum())
                .expireAfterAccess(Duration.ofMinutes(10))
                .executor(Runnable::run)
                .build();
    }

    List<T> get(WorkspaceId workspace, Q question, Supplier<List<T>> query) {
        if (TransactionSynchronizationManager.isActualTransactionActive()) {
            // Its own writes move the version only when it commits.
            return query.get();
        }
        // The version is read first: rows that are newer than their version are only read once more.
        List<String> version = jdbc.sql("select version from access_version where workspace_id = ?")
                .param(workspace.value())
                .query((row, _) -> row.getString(1))
                .list();
        Answer<T> known = answers.getIfPresent(question);
        if (known == null || !known.version().equals(version)) {
            known = new Answer<>(version, List.copyOf(query.get()));
            answers.put(question, known);
        }
        return known.rows();
    }
}
