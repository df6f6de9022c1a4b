package dev.sepia.core.binding;

import dev.sepia.core.interfaces.Condition;
import dev.sepia.core.interfaces.Conditions;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.Phase;
import org.jspecify.annotations.Nullable;

/** Whether a binding can be used at an Interface's present revision, and if not, why. */
record Readiness(
        BindingStatus.Phase phase, String reason, @Nullable String message) {
    static final Readiness AWAITED = notReady("InterfaceNotReady", "The apply that grants it has not finished.");

    static Readiness of(Binding binding, Interface target) {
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
        if (!binding.terms().delivery().type().equals(Delivery.NONE)) {
            return notReady(
                    "UnsupportedDelivery", "The delivery oauth2 needs a token issuer, and no issuer is configured.");
        }
        return new Readiness(BindingStatus.Phase.READY, "Resolved", null);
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
