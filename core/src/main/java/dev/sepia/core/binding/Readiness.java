package dev.sepia.core.binding;

import dev.sepia.core.interfaces.Condition;
import dev.sepia.core.interfaces.Conditions;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.Phase;
import dev.sepia.core.ownership.Obstacle;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whether a binding can be used at an Interface's present revision, and if not, why. */
record Readiness(
        BindingStatus.Phase phase, String reason, @Nullable String message) {
    private static final Readiness READY = new Readiness(BindingStatus.Phase.READY, "Resolved", null);
    static final Readiness AWAITED = notReady("InterfaceNotReady", "The apply that grants it has not finished.");

    /** @param obstacle what keeps tokens from being issued for the Interface, if anything does */
    static Readiness of(Binding binding, Interface target, Optional<Obstacle> obstacle) {
        if (target.isRetired()) {
            return revoked("InterfaceRetired", "The Interface is retired.");
        }
        if (!binding.wasGrantedFor(target.spec())) {
            return notReady(
                    "InterfaceTypeChanged",
                    "It was granted for %s %s, and the Interface has become something else. Revoke it and grant it again."
                            .formatted(binding.interfaceType(), binding.interfaceVersion()));
        }
        if (target.status().phase() != Phase.RESOLVED) {
            return notReady("InterfaceNotReady", target.status().problem());
        }
        if (binding.terms().delivery().type().equals(Delivery.NONE)) {
            return READY;
        }
        if (!binding.needsTokens()) {
            return notReady("UnsupportedDelivery", "Only a Principal or a role can have the delivery oauth2.");
        }
        return obstacle.map(found -> notReady(found.reason(), found.message())).orElse(READY);
    }

    static Readiness revoked(String reason, String message) {
        return new Readiness(BindingStatus.Phase.REVOKED, reason, message);
    }

    BindingStatus asStatus(Conditions before, long revision, long generation) {
        Condition.Truth truth = phase == BindingStatus.Phase.READY ? Condition.Truth.TRUE : Condition.Truth.FALSE;
        return new BindingStatus(
                phase, revision, before.with(Condition.now(Condition.READY, truth, reason, message, generation)));
    }

    private static Readiness notReady(String reason, String message) {
        return new Readiness(BindingStatus.Phase.NOT_READY, reason, message);
    }
}
