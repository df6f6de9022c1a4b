package dev.sepia.core.change;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.installconfig.InstallSettings;
import java.util.Optional;
import org.springframework.stereotype.Component;

@Component
class WiderProfilePrivilege implements Privilege {
    @Override
    public Optional<String> heldBy(Capsule capsule, InstallSettings settings) {
        return settings.runnerProfile() == RunnerProfile.SANDBOX
                ? Optional.empty()
                : Optional.of("runs with a wider profile than the sandbox");
    }
}
