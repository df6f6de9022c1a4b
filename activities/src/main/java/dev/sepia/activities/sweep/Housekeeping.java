package dev.sepia.activities.sweep;

import dev.sepia.core.idempotency.Idempotency;
import java.time.Duration;
import org.springframework.stereotype.Component;

@Component
class Housekeeping implements Sweep {
    private final Idempotency idempotency;

    Housekeeping(Idempotency idempotency) {
        this.idempotency = idempotency;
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
    }
}
