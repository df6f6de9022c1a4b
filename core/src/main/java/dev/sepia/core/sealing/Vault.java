package dev.sepia.core.sealing;

import com.google.common.collect.Iterators;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Json;
import dev.sepia.core.sealing.SealedChunks.Chunk;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Stores secrets of any size, sealed, in the caller's transaction. Content is cut into chunks, so memory does not grow
 * with it.
 */
@Component
public class Vault {
    private static final int CHUNK_BYTES = 512 * 1024;

    private final SealedChunks chunks;
    private final TransactionTemplate transactions;

    Vault(SealedChunks chunks, TransactionTemplate transactions) {
        this.chunks = chunks;
        this.transactions = transactions;
    }

    /** Stores the value as JSON, in place of whatever the name held. */
    @Transactional
    public void put(SealedName name, Object value) {
        putStream(name, new ByteArrayInputStream(Json.MAPPER.writeValueAsBytes(value)));
    }

    @Transactional
    public void putFile(SealedName name, Path file) {
        try (InputStream content = Files.newInputStream(file)) {
            putStream(name, content);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Transactional
    public void putStream(SealedName name, InputStream content) {
        try {
            long edition = ThreadLocalRandom.current().nextLong();
            int position = 0;
            boolean last;
            do {
                byte[] bytes = content.readNBytes(CHUNK_BYTES);
                last = bytes.length < CHUNK_BYTES;
                chunks.write(new Chunk(name.value(), position++, last, edition, bytes));
            } while (!last);
            chunks.deleteFrom(name.value(), position);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public <T> Optional<T> find(SealedName name, Class<T> type) {
        return open(name).map(content -> Json.MAPPER.readValue(content, type));
    }

    public <T> T get(SealedName name, Class<T> type) {
        return find(name, type).orElseThrow(() -> missing(name));
    }

    public InputStream stream(SealedName name) {
        return open(name).orElseThrow(() -> missing(name));
    }

    /** Returns false if nothing is stored under the name. */
    @CanIgnoreReturnValue
    public boolean copyTo(SealedName name, Path file) {
        Optional<InputStream> content = open(name);
        try {
            if (content.isPresent()) {
                Files.copy(content.get(), file, StandardCopyOption.REPLACE_EXISTING);
            }
            return content.isPresent();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Adds one small entry to a series, such as a log. Writers take turns, or two would write at one position. */
    @Transactional
    public void append(SealedName name, Object entry) {
        chunks.lockSeries(name.value());
        chunks.write(new Chunk(name.value(), length(name), true, 0, Json.MAPPER.writeValueAsBytes(entry)));
    }

    public <T> Optional<T> entry(SealedName name, int position, Class<T> type) {
        return chunks.read(name.value(), position).map(chunk -> Json.MAPPER.readValue(chunk.plaintext(), type));
    }

    public int length(SealedName series) {
        return chunks.count(series.value());
    }

    public void delete(SealedName name) {
        chunks.deleteFrom(name.value(), 0);
    }

    public void deleteOlder(String kind, Duration age) {
        chunks.deleteOlder(kind, Instant.now().minus(age));
    }

    /**
     * Retires the older keys and seals every row again with the primary key, one short transaction each. Returns how many
     * rows there were.
     */
    public long reseal() {
        transactions.executeWithoutResult(_ -> chunks.retireOlderKeys());
        long count = 0;
        Optional<Chunk> chunk = resealNext("", 0);
        for (; chunk.isPresent(); count++) {
            chunk = resealNext(chunk.get().name(), chunk.get().position());
        }
        return count;
    }

    private Optional<Chunk> resealNext(String name, int position) {
        return transactions.execute(_ -> {
            Optional<Chunk> chunk = chunks.lockNext(name, position);
            chunk.ifPresent(chunks::write);
            return chunk;
        });
    }

    public Optional<InputStream> open(SealedName name) {
        return chunks.read(name.value(), 0).map(first -> {
            Iterator<InputStream> parts = Stream.iterate(
                            Optional.of(first), Optional::isPresent, chunk -> following(name, chunk.orElseThrow()))
                    .<InputStream>map(chunk ->
                            new ByteArrayInputStream(chunk.orElseThrow().plaintext()))
                    .iterator();
            return new SequenceInputStream(Iterators.asEnumeration(parts));
        });
    }

    private Optional<Chunk> following(SealedName name, Chunk chunk) {
        if (chunk.last()) {
            return Optional.empty();
        }
        Optional<Chunk> next = chunks.read(name.value(), chunk.position() + 1);
        // A shorter value has no such chunk, and shows by its first one.
        if (next.or(() -> chunks.read(name.value(), 0))
                .filter(found -> found.edition() != chunk.edition())
                .isPresent()) {
            throw ErrorCode.UNAVAILABLE.exception(
                    "replaced_meanwhile", name.value() + " was replaced while it was being read. Try again.");
        }
        return Optional.of(next.orElseThrow(() -> missing(name)));
    }

    private static IllegalStateException missing(SealedName name) {
        return new IllegalStateException(name.value() + " is missing from the vault, in whole or in part");
    }
}
