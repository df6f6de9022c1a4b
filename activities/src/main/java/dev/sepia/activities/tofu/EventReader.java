package dev.sepia.activities.tofu;

import dev.sepia.activities.sandbox.SupervisedProcess;
import dev.sepia.core.apply.Journal;
import dev.sepia.core.run.LogLine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Reads the {@code -json} output of a command from any offset, in bounded memory however long its lines are. */
final class EventReader {
    private static final int KEPT_BYTES_OF_LINE = 256 << 10;
    private static final int BATCH_BYTES = 1 << 20;
    private static final int BATCH_LINES = 2_000;
    private static final int ERRORS_IN_MESSAGE = 5;

    private final SupervisedProcess process;
    private final EventFormat format;

    EventReader(SupervisedProcess process, EventFormat format) {
        this.process = process;
        this.format = format;
    }

    Events read(long offset) {
        List<LogLine> lines = new ArrayList<>();
        List<Journal.Entry> journal = new ArrayList<>();
        long next = readLines(process.output(), offset, text -> {
            JsonNode event = EventFormat.parse(text);
            format.line(event).ifPresent(lines::add);
            format.journalEntry(event).ifPresent(journal::add);
        });
        return new Events(lines, journal, next);
    }

    /** Why a command that is over did not succeed. */
    CommandFailure failure() {
        Set<String> errors = new LinkedHashSet<>();
        long offset = 0;
        for (Events batch = read(0); batch.nextOffset() > offset; batch = read(offset)) {
            offset = batch.nextOffset();
            batch.lines().stream()
                    .filter(line -> line.level().equals("error") && errors.size() <= ERRORS_IN_MESSAGE)
                    .forEach(line -> errors.add(line.message()));
        }
        String message = errors.stream().limit(ERRORS_IN_MESSAGE).collect(Collectors.joining("\n"))
                + (errors.size() > ERRORS_IN_MESSAGE ? "\nThe log has more errors." : "");
        return new CommandFailure(
                errors.isEmpty() ? complaint() : message, process.exitStatus().orElse(CommandFailure.NO_STATUS));
    }

    /** Bubblewrap, a crash and commands without {@code -json} write to standard error. */
    private String complaint() {
        StringBuilder text = new StringBuilder();
        readLines(
                process.errors(),
                0,
                line -> EventFormat.prose(line)
                        .ifPresent(prose -> text.append(prose).append('\n')));
        return format.clean(text.toString());
    }

    /** Returns the offset after the last line read. A line that is still being written is left for later. */
    private long readLines(Path file, long offset, Consumer<String> lines) {
        boolean complete = !process.isRunning();
        if (file.toFile().length() <= offset) {
            return offset;
        }
        try (FileChannel channel = FileChannel.open(file).position(offset)) {
            InputStream input = Channels.newInputStream(channel);
            byte[] chunk = new byte[16 << 10];
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            long chunkOffset = offset;
            long next = offset;
            int count = 0;
            for (int size = input.read(chunk); size > 0; chunkOffset += size, size = input.read(chunk)) {
                int start = 0;
                for (int end = 0; end < size; end++) {
                    if (chunk[end] == '\n') {
                        keep(line, chunk, start, end);
                        lines.accept(line.toString(StandardCharsets.UTF_8));
                        line.reset();
                        start = end + 1;
                        next = chunkOffset + start;
                        if (++count == BATCH_LINES || next - offset >= BATCH_BYTES) {
                            return next;
                        }
                    }
                }
                keep(line, chunk, start, size);
            }
            if (complete && line.size() > 0) {
                lines.accept(line.toString(StandardCharsets.UTF_8));
                return chunkOffset;
            }
            return next;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void keep(ByteArrayOutputStream line, byte[] chunk, int start, int end) {
        line.write(chunk, start, Math.min(end - start, KEPT_BYTES_OF_LINE - line.size()));
    }
}
