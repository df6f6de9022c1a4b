package dev.sepia.activities.sweep;

import dev.sepia.core.token.SigningKeys;
import java.time.Duration;
import org.springframework.stereotype.Component;

@Component
class KeyRotation implements Sweep {
    private final SigningKeys keys;

    KeyRotation(SigningKeys keys) {
        this.keys = keys;
    }

    @Override
    public String kind() {
        return "signing-keys";
    }

    @Override
    public Duration interval() {
        return Duration.ofDays(1);
    }

    @Override
    public boolean run() {
        keys.rotateIfOld();
        return false;
    }
}
