package dev.sepia.e2e;

import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.Team;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** {@code sepia dev} keeps what it was told through a kill, and leaves nothing running when it is stopped. */
class RestartTest {
    @Test
    void aWaitingPlanOutlivesSigkillAndAnotherExpires() throws InterruptedException {
        Path data = Scratch.folder("data");
        DevStack killed = DevStack.start(data, Map.of());
        Team before = killed.newTeam();
        Object greeter = Modules.of(Modules.GREETER).url();
        RunJson plan = before.planInstall("greeter", greeter).is("waiting_approval");
        List<ProcessHandle> started =
                new ArrayList<>(killed.process().handle().descendants().toList());

        killed.process().kill();

        try (DevStack restarted = DevStack.start(data, Map.of("SEPIA_RUNS_PLAN_LIFETIME", "2s"))) {
            var team = new Team(restarted.operator(), before.workspaceId(), before.principalId(), restarted.operator());
            assertThat(team.run(plan.id()).json()).isEqualTo(plan.json());
            team.apply(plan).isComplete();
            assertThat(team.outputs(plan.capsuleId()).get("greeting").asString())
                    .isEqualTo("hello");

            RunJson shortLived = team.plan(plan.capsuleId(), Map.of());
            await().untilAsserted(() -> team.run(shortLived.id()).is("expired"));
            assertThat(team.api().post(shortLived.path() + "/approve").refused(409))
                    .contains("Plan again");
            restarted.process().handle().descendants().forEach(started::add);
        }
        assertThat(started).isNotEmpty();
        await().untilAsserted(() -> assertThat(started).noneMatch(ProcessHandle::isAlive));
        killed.close();
    }
}
