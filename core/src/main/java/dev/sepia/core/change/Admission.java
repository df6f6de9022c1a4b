package dev.sepia.core.change;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installconfig.InstallSettings;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * A plan already runs the repository's code, before anyone has reviewed it. So where that code would get credentials or
 * leave the sandbox, an admin must have vouched for it.
 */
@Component
public class Admission {
    private final List<Privilege> privileges;

    Admission(List<Privilege> privileges) {
        this.privileges = privileges;
    }

    /** Checked when a plan is asked for, and again when it begins, because a credential may be attached in between. */
    public void check(Capsule capsule, InstallSettings settings, boolean trusted) {
        if (trusted) {
            return;
        }
        for (Privilege privilege : privileges) {
            privilege.heldBy(capsule, settings).ifPresent(held -> {
                throw ErrorCode.FORBIDDEN.exception(
                        "admin_required",
                        ("This Capsule %s, and a plan already runs its code. A member may plan only a ref in its"
                                        + " allowedRefs, with its variables and settings unchanged. Ask an admin to plan this.")
                                .formatted(held));
            });
        }
    }
}
