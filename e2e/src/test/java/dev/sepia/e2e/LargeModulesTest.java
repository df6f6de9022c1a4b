package dev.sepia.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The API and the worker share one heap of 512 MiB here, and the process would exit if it ran out. */
class LargeModulesTest {
    private final DevStack stack = DevStack.shared();
    private final Team team = stack.newTeam();

    @Test
    void twoThousandResourcesAreReviewedAndAppliedAndOnlyIdsPassThroughTemporal() {
        RunJson plan = team.planInstall("many", Modules.of("""
                resource "terraform_data" "many" {
                  count = 2000
                  input = format("%03000d", count.index)
                }
                """).url());

        assertThat(plan.is("waiting_approval").json().get("planResources").size())
                .isEqualTo(2_000);
        assertThat(team.api().get(plan.path() + "/diff").text().length()).isGreaterThan(5_000_000);

        RunJson apply = team.apply(plan).isComplete();
        assertThat(team.state(apply.capsuleId()).at("/resources/0/instances").size())
                .isEqualTo(2_000);
        assertThat(stack.temporal().fetchHistory(plan.id()).getHistory().getSerializedSize())
                .isLessThan(50_000);
    }

    @Test
    void aThousandOutputsAreRecorded() {
        RunJson apply = team.install(
                "outputs",
                Modules.of(outputs(1_000, "format(\"%0100d\", NUMBER)")).url(),
                Map.of());

        assertThat(team.outputs(apply.capsuleId()).size()).isEqualTo(1_000);
        assertThat(team.outputs(apply.capsuleId()).get("o999").asString()).endsWith("0999");
    }

    @Test
    void outputsPastTheLimitAreRefusedAndTheStateIsKept() {
        RunJson plan = team.planInstall(
                "outputs",
                Modules.of(outputs(25, "format(\"%0200000d\", NUMBER)")).url());

        RunJson apply = team.apply(plan).is("succeeded");

        assertThat(apply.step("record_outputs").at("/error/message").asString()).contains("more than 4 MiB");
        assertThat(team.state(apply.capsuleId()).get("outputs").size()).isEqualTo(25);
    }

    @Test
    void fiftyMegabytesOfLogAreKeptWithLongLinesCutAndTheRunGoesOnPastTheLimit() {
        RunJson apply = team.startApply(
                team.planInstall("chatty", Modules.of(printing(8_500)).url()));

        try (Stream<String> events = team.api().stream(apply.path() + "/stream")) {
            assertThat(events.mapToLong(String::length).sum()).isGreaterThan(50_000_000);
        }
        team.await(apply).isComplete();
        String log = team.log(apply);
        assertThat(log.lines().mapToInt(String::length).max().orElseThrow()).isBetween(8_192, 8_200);
        assertThat(log.substring(log.length() - 1_000)).contains("reached 64 MiB");
        assertThat(team.state(apply.capsuleId()).get("resources").size()).isEqualTo(1);
    }

    private static String outputs(int count, String value) {
        return IntStream.range(0, count)
                .mapToObj(number ->
                        "output \"o%d\" { value = %s }%n".formatted(number, value.replace("NUMBER", "" + number)))
                .collect(Collectors.joining());
    }

    /**
     * Lines of 60 kB and 5 MB, and this many of 8,000 characters. Those are long because each names its resource: OpenTofu
     * reads a provisioner's own output at little more than a megabyte a second.
     */
    private static String printing(int lines) {
        return """
                resource "terraform_data" "chatty" {
                  for_each = toset([format("%%08000d", 0)])

                  provisioner "local-exec" {
                    command = "printf %%060000d 0; seq %d"
                  }
                }

                check "wordy" {
                  assert {
                    condition     = length(terraform_data.chatty) == 0
                    error_message = join("", [for part in range(5) : format("%%0999999d", part)])
                  }
                }
                """.formatted(lines);
    }
}
