package dev.sepia.api.console.run;

import dev.sepia.core.diff.PlanDiff;
import dev.sepia.core.json.Json;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;

/**
 * A stretch of a plan's resources and then Outputs. It is read from the stream, as a diff can have 48 million characters.
 *
 * @param from how many entries come before it
 * @param total how many the whole plan has
 */
public record DiffPage(List<DiffEntry> entries, int from, int total) {
    private static final int MOST_ENTRIES = 100;
    private static final int MOST_CHARACTERS = 300_000;
    private static final ObjectReader READER =
            Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    static DiffPage read(InputStream diff, int from) {
        var entries = new ArrayList<DiffEntry>();
        int total = 0;
        long characters = 0;
        try (JsonParser parser = READER.createParser(diff)) {
            parser.nextToken();
            for (String list = parser.nextName(); list != null; list = parser.nextName()) {
                parser.nextToken();
                for (; parser.nextToken() == JsonToken.START_OBJECT; total++) {
                    if (total < from || entries.size() == MOST_ENTRIES || characters > MOST_CHARACTERS) {
                        parser.skipChildren();
                    } else {
                        entries.add(entry(list, parser));
                        characters += entries.getLast().lines().stream()
                                .mapToLong(line -> line.text().length())
                                .sum();
                    }
                }
            }
        }
        return new DiffPage(entries, from, total);
    }

    public int next() {
        return from + entries.size();
    }

    private static DiffEntry entry(String list, JsonParser parser) {
        return list.equals("resources")
                ? DiffEntry.of(READER.forType(PlanDiff.ResourceChange.class).<PlanDiff.ResourceChange>readValue(parser))
                : DiffEntry.of(READER.forType(PlanDiff.OutputChange.class).<PlanDiff.OutputChange>readValue(parser));
    }
}
