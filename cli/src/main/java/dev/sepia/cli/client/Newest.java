package dev.sepia.cli.client;

import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Style;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** The {@code --limit} of a history. A person gets a screenful and is told so; a script gets everything. */
public final class Newest {
    private static final int SCREENFUL = 30;

    @Option(
            names = {"-L", "--limit"},
            paramLabel = "N",
            description = "Only the newest N. On a terminal the default is " + SCREENFUL + ".")
    @Nullable
    Integer limit;

    public void list(
            Session session, String path, String plural, List<String> headings, Function<JsonNode, List<?>> row) {
        if (limit != null && limit < 1) {
            throw Exit.USAGE.because("--limit must be at least 1.");
        }
        Stream<JsonNode> items = session.api().list(path, plural);
        if (limit != null || session.wantsJson() || !session.terminal().isAttended()) {
            Iterator<JsonNode> wanted = (limit == null ? items : items.limit(limit)).iterator();
            session.list(plural, wanted, headings, row);
            return;
        }
        List<JsonNode> first = items.limit(SCREENFUL + 1).toList();
        session.list(plural, first.subList(0, Math.min(first.size(), SCREENFUL)), headings, row);
        if (first.size() > SCREENFUL) {
            session.terminal()
                    .err()
                    .line(Style.DIM.on("These are the newest " + SCREENFUL + ". --limit N shows more."));
        }
    }
}
