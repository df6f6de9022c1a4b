package dev.sepia.core.run;

import dev.sepia.core.access.Caller;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import dev.sepia.core.storage.Notifications;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** A Run's log, sealed, as a series of batches that a reader follows by position. */
@Service
public class RunLogs {
    private static final int PAGE_CHARACTERS = 1_000_000;
    private static final int TAIL_LINES = 2_000;

    private final Runs runs;
    private final Vault vault;
    private final Notifications notifications;

    RunLogs(Runs runs, Vault vault, Notifications notifications) {
        this.runs = runs;
        this.vault = vault;
        this.notifications = notifications;
    }

    /**
     * A stretch of the log.
     *
     * @param next the position to read from for the lines after these, now or later
     */
    public record Slice(List<LogLine> lines, int next, boolean more) {}

    /**
     * The end of the log.
     *
     * @param cut whether earlier lines are left out
     */
    public record Tail(List<LogLine> lines, int next, boolean cut) {}

    private record Batch(List<LogLine> lines) {}

    public Slice read(Caller caller, RunId id, int from) {
        SealedName log = logOf(runs.get(caller, id).id());
        int length = vault.length(log);
        var lines = new ArrayList<LogLine>();
        int position = from;
        for (long characters = 0; position < length && characters < PAGE_CHARACTERS; position++) {
            for (LogLine line :
                    vault.entry(log, position, Batch.class).orElseThrow().lines()) {
                lines.add(line);
                characters += line.message().length();
            }
        }
        return new Slice(lines, position, position < length);
    }

    public Tail tail(Caller caller, RunId id) {
        SealedName log = logOf(runs.get(caller, id).id());
        int length = vault.length(log);
        var lines = new ArrayDeque<LogLine>();
        long characters = 0;
        for (int position = length - 1; position >= 0; position--) {
            for (LogLine line : vault.entry(log, position, Batch.class)
                    .orElseThrow()
                    .lines()
                    .reversed()) {
                if (lines.size() == TAIL_LINES || characters > PAGE_CHARACTERS) {
                    return new Tail(List.copyOf(lines), length, true);
                }
                lines.addFirst(line);
                characters += line.message().length();
            }
        }
        return new Tail(List.copyOf(lines), length, false);
    }

    @Transactional
    public void append(RunId id, List<LogLine> lines) {
        if (!lines.isEmpty()) {
            vault.append(logOf(id), new Batch(lines));
            notifications.publish(id);
        }
    }

    private static SealedName logOf(RunId id) {
        return SealedName.of("log", id);
    }
}
