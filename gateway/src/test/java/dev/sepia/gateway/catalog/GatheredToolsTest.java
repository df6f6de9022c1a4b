package dev.sepia.gateway.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.gateway.tool.Tool;
import java.util.List;
import org.junit.jupiter.api.Test;

class GatheredToolsTest {
    @Test
    void aSharedDefinitionCountsOnceAndARefusedListLeavesNothingBehind() {
        var gathered = new GatheredTools(100);
        List<Tool> shared = List.of(tool("a", 60));

        assertThat(gathered.hold(shared)).isTrue();
        assertThat(gathered.hold(shared)).isTrue();
        gathered.release(shared);
        assertThat(gathered.hold(List.of(tool("b", 30), tool("c", 30)))).isFalse();

        gathered.release(shared);
        assertThat(gathered.hold(List.of(tool("d", 100)))).isTrue();
    }

    private static Tool tool(String name, int bytes) {
        return new Tool(name, name, " ".repeat(bytes), false, List.of());
    }
}
