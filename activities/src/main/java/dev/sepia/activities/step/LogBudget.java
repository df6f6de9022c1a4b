package dev.sepia.activities.step;

import dev.sepia.core.run.LogLine;
import java.util.ArrayList;
import java.util.List;

/** Cuts a log into batches for the ledger, and ends it with a notice once it is too long to keep. */
final class LogBudget {
    static final long MOST_CHARACTERS = 64L << 20;
    static final long BATCH_CHARACTERS = 256L << 10;

    /** Roughly what a line costs beyond its text, so that a flood of empty lines counts too. */
    private static final int LINE_OVERHEAD = 64;

    private long spent;

    /** The lines to store. */
    List<LogLine> admit(List<LogLine> lines) {
        var admitted = new ArrayList<LogLine>();
        for (LogLine line : lines) {
            if (spent <= MOST_CHARACTERS) {
                spent += line.message().length() + LINE_OVERHEAD;
                admitted.add(
                        spent <= MOST_CHARACTERS
                                ? line
                                : LogLine.now("warn", "The log has reached 64 MiB. The Run goes on without it."));
            }
        }
        return admitted;
    }

    long spent() {
        return spent;
    }
}
