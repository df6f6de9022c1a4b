package dev.sepia.activities.tofu;

import java.util.List;

/** A batch of OpenTofu's output, with secrets masked. The next batch starts at {@code nextOffset}. */
public record Events(List<LogLine> lines, List<JournalEntry> journal, long nextOffset) {}
