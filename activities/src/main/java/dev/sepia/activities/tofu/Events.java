package dev.sepia.activities.tofu;

import dev.sepia.core.apply.Journal;
import dev.sepia.core.run.LogLine;
import java.util.List;

/** A batch of OpenTofu's output, with secrets masked. The next batch starts at {@code nextOffset}. */
public record Events(List<LogLine> lines, List<Journal.Entry> journal, long nextOffset) {}
