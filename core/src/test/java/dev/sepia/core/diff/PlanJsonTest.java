package dev.sepia.core.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanJsonTest {
    @TempDir
    Path folder;

    @Test
    void listsOnlyWhatChangesWithItsMarks() throws IOException {
        PlanDiff diff = plan("""
                {"resource_changes": [
                  {"address": "a.same", "type": "a", "change": {"actions": ["no-op"]}},
                  {"address": "a.moved", "previous_address": "a.old", "type": "a", "change": {"actions": ["no-op"]}},
                  {"address": "a.replaced", "type": "a", "change": {"actions": ["delete", "create"],
                    "before": {"id": "1", "kept": 1, "key": "old-key", "tags": {"a.b": "x"}, "ports": [80], "shape": {"s": "z"}},
                    "after": {"kept": 1, "key": "new-key", "tags": {"a.b": "has new-key"}, "ports": [80, 443], "shape": 1},
                    "before_sensitive": {"key": true, "shape": {"s": true}}, "after_sensitive": {"key": true},
                    "after_unknown": {"id": true}, "replace_paths": [["ports"]]}}],
                 "output_changes": {"url": {"actions": ["create"], "before": null, "after": "https://known-secret@host"}}}
                """).changes(Set.of("known-secret"));

        String wire = Json.MAPPER.writeValueAsString(diff);
        assertThat(Json.MAPPER.readTree(wire)).isEqualTo(Json.MAPPER.readTree("""
                {"resources": [
                  {"address": "a.moved", "type": "a", "actions": [], "previousAddress": "a.old", "attributes": []},
                  {"address": "a.replaced", "type": "a", "actions": ["delete", "create"], "attributes": [
                    {"path": "id", "before": "1", "unknown": true},
                    {"path": "key", "sensitive": true},
                    {"path": "ports[1]", "after": 443, "forcesReplacement": true},
                    {"path": "shape", "sensitive": true},
                    {"path": "tags[\\"a.b\\"]", "before": "x", "after": "has ***"}]}],
                 "outputs": [{"name": "url", "actions": ["create"], "attributes": [{"path": "", "after": "https://***@host"}]}]}
                """));
        assertThat(Json.MAPPER.writeValueAsString(Json.MAPPER.readValue(wire, PlanDiff.class)))
                .isEqualTo(wire);
        assertThat(diff.summary()).isEqualTo(new PlanDiff.Summary(1, 0, 1, 0));
        assertThat(diff.isDestructive()).isTrue();
    }

    @Test
    void aPlanOfFiftyMegabytesIsReadAndItsLongValuesAreCut() throws IOException {
        PlanDiff diff =
                creating(2_000, "{\"text\": \"" + "x".repeat(25_000) + "\"}").changes(Set.of());

        assertThat(diff.resources()).hasSize(2_000);
        assertThat(diff.resources().getLast().attributes().getFirst().after().asString())
                .endsWith("x… (8616 more characters)");
    }

    @Test
    void aPlanPastTheLimitIsRefused() throws IOException {
        PlanJson plan = creating(301, "{\"list\": [" + "1,".repeat(999) + "1]}");

        assertThatThrownBy(() -> plan.changes(Set.of())).hasFieldOrPropertyWithValue("reason", "plan_too_large");
    }

    private PlanJson creating(int resources, String values) throws IOException {
        Path file = folder.resolve("plan.json");
        try (var output = Files.newBufferedWriter(file)) {
            for (int index = 0; index < resources; index++) {
                output.write(index == 0 ? "{\"resource_changes\": [" : ",");
                output.write("""
                        {"address": "a.b[%d]", "type": "a", "change": {"actions": ["create"], "after": %s}}
                        """.formatted(index, values));
            }
            output.write("]}");
        }
        return PlanJson.read(file);
    }

    private PlanJson plan(String json) throws IOException {
        return PlanJson.read(Files.writeString(folder.resolve("plan.json"), json));
    }
}
