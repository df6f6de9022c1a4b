package dev.sepia.activities.sweep;

import dev.sepia.core.idempotency.Idempotency;
import dev.sepia.core.inspection.Inspections;
import java.time.Duration;
import org.springframework.stereotype.Component;

@Component
class Housekeeping implements Sweep {
    private final Idempotency idempotency;
    private final Inspections inspections;

    Housekeeping(Idempotency idempotency, Inspections inspections) {
        this.idempotency = idempotency;
        this.inspections = inspections;
    }

    @Override
    public String kind() {
        return "housekeeping";
    }

    @Override
    public Duration interval() {
        return Duration.ofHours(6);
    }

    @Override
    public void run() {
        idempotency.forgetOldKeys();
        inspections.forgetOld();
    }
}
