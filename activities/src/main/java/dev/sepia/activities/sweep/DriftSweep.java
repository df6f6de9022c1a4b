package dev.sepia.activities.sweep;

import dev.sepia.core.drift.DriftChecks;
import java.time.Duration;
import org.springframework.stereotype.Component;

@Component
class DriftSweep implements Sweep {
    private final DriftChecks checks;

    DriftSweep(DriftChecks checks) {
        this.checks = checks;
    }

    @Override
    public String kind() {
        return "drift-checks";
    }

    @Override
    public Duration interval() {
        return Duration.ofMinutes(1);
    }

    @Override
    public boolean run() {
        return checks.startDue();
    }
}
