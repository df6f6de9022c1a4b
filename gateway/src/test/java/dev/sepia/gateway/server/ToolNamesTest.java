package dev.sepia.gateway.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ToolNamesTest {
    @Test
    void ordinaryNamesStayReadable() {
        assertThat(ToolNames.forServer("wiki", "notes.tools")).startsWith("notes_tools", "wiki-notes_tools");
        assertThat(ToolNames.qualify("notes", "find_page")).isEqualTo("notes__find_page");
        assertThat(ToolNames.qualify("notes", "files.read")).matches("notes__files_read_[0-9a-f]{8}");
    }

    @Test
    void everyNameIsAcceptableDistinctAndLeadsBackToItsServer() {
        Random random = new Random(7);
        Map<String, List<String>> origins = new HashMap<>();
        for (int i = 0; i < 5_000; i++) {
            String tool = text(random, "ab_.- é/");
            for (String server : ToolNames.forServer(text(random, "ab_.-"), text(random, "ab_.-"))) {
                String name = ToolNames.qualify(server, tool);
                assertThat(name).matches("[A-Za-z0-9_-]{1,64}");
                assertThat(ToolNames.serverOf(name)).contains(server);
                assertThat(origins.computeIfAbsent(name, _ -> List.of(server, tool)))
                        .containsExactly(server, tool);
            }
        }
    }

    private static String text(Random random, String alphabet) {
        return random.ints(random.nextInt(random.nextBoolean() ? 4 : 120), 0, alphabet.length())
                .mapToObj(index -> alphabet.substring(index, index + 1))
                .collect(Collectors.joining("", "a", ""));
    }
}
