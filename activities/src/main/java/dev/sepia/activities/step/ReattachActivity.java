package dev.sepia.activities.step;

import dev.sepia.core.run.RunId;
import dev.sepia.workflows.change.Reattachment;
import dev.sepia.workflows.change.Verdict;
import org.springframework.stereotype.Component;

@Component
class ReattachActivity implements Reattachment {
    private final ApplyFollower follower;

    ReattachActivity(ApplyFollower follower) {
        this.follower = follower;
    }

    @Override
    public Verdict reattach(String plan) {
        try (var _ = Heartbeat.start()) {
            return Verdicts.of(Verdicts.reporting(() -> follower.reattach(new RunId(plan))));
        }
    }
}
