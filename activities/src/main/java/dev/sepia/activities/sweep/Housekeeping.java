package dev.sepia.activities.sweep;

import dev.sepia.core.audit.CallRetention;
import dev.sepia.core.idempotency.Idempotency;
import dev.sepia.core.inspection.Inspections;
import java.time.Duration;
import org.springframework.stereotype.Component;

@Component
class Housekeeping implements Sweep {
    private final Idempotency idempotency;
    private final Inspections inspections;
    private final CallRetention calls;

    Housekeeping(Idempotency idempotency, Inspections inspections, CallRetention calls) {
        this.idempotency = idempotency;
        this.inspections = inspections;
        this.calls = calls;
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
    public boolean run() {
        idempotency.forgetOldKeys();
        inspections.forgetOld();
        calls.forgetOldCalls();
        return false;
    }
}
