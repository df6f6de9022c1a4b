package dev.sepia.activities.sweep;

import dev.sepia.activities.step.Heartbeat;
import dev.sepia.workflows.sweep.SweepSteps;
import io.temporal.failure.ApplicationFailure;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

@Component
class SweepActivity implements SweepSteps {
    private static final Logger LOG = LoggerFactory.getLogger(SweepActivity.class);

    private final List<Sweep> sweeps;

    SweepActivity(List<Sweep> sweeps) {
        this.sweeps = sweeps;
    }

    @Override
    public boolean sweep(String kind) {
        try (var _ = Heartbeat.start()) {
            return sweeps.stream().filter(sweep -> sweep.kind().equals(kind)).anyMatch(Sweep::run);
        } catch (RuntimeException failure) {
            LOG.error("The sweep {} failed", kind, failure);
            // Without its cause, because Temporal's history holds codes only.
            throw ApplicationFailure.newFailure("sweep_failed", "sweep_failed");
        }
    }
}
