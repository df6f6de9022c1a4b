package dev.sepia.gateway.upstream;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the data of server-sent events. */
final class EventStream {
    private final BufferedReader lines;
    private @Nullable String lastId;
    private Duration retry = Duration.ofSeconds(1);

    EventStream(InputStream in) {
        lines = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
    }

    /** The next message, or empty at the end of the stream. */
    Optional<String> next() throws IOException {
        StringBuilder data = new StringBuilder();
        boolean message = true;
        for (String read = lines.readLine(); read != null; read = lines.readLine()) {
            String line = read.startsWith("\uFEFF") ? read.substring(1) : read;
            if (line.startsWith("data:")) {
                data.append(line, "data:".length(), line.length()).append('\n');
            } else if (line.startsWith("event:")) {
                message = line.substring("event:".length()).strip().equals("message");
            } else if (line.startsWith("id:") && line.matches("id: ?[!-~]{1,1024}")) {
                lastId = line.substring("id:".length()).strip();
            } else if (line.startsWith("retry:") && line.matches("retry: ?\\d{1,6}")) {
                retry = Duration.ofMillis(Math.max(
                        100, Long.parseLong(line.substring("retry:".length()).strip())));
            } else if (line.isEmpty()) {
                String text = data.toString();
                if (message && !text.isBlank()) {
                    return Optional.of(text);
                }
                data.setLength(0);
                message = true;
            }
        }
        return Optional.empty();
    }

    /** Where to go on, if the server numbers its events. */
    Optional<Bookmark> bookmark() {
        return Optional.ofNullable(lastId).map(id -> new Bookmark(id, retry));
    }

    record Bookmark(String eventId, Duration pause) {}
}
