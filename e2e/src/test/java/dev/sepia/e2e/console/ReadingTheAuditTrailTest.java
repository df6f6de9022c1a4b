package dev.sepia.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReadingTheAuditTrailTest {
    private final Team team = DevStack.shared().newTeam();

    @Test
    void aCapsulesEventsIncludeThoseOfItsRuns() {
        Object url = Modules.of(Modules.GREETER).url();
        RunJson apply = team.install("mine", url, Map.of());
        RunJson other = team.planInstall("other", url);
        Browser viewer = Browser.signedInAs(team.join("viewer"));

        assertThat(viewer.open(team.page("/audit?target=" + apply.capsuleId())).text())
                .contains("capsule.prepared", "run.approved", apply.id())
                .doesNotContain(other.id(), other.capsuleId());
        assertThat(viewer.open(team.page("/audit?target=" + apply.id())).text())
                .contains("run.created")
                .doesNotContain("capsule.prepared", "run.approved");
    }
}
