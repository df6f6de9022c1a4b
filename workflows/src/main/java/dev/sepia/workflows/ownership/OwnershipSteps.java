package dev.sepia.workflows.ownership;

import io.temporal.activity.ActivityInterface;

/** Each takes an Interface's id, writes its result to the ledger, and is safe to repeat. */
@ActivityInterface(namePrefix = "Claim")
public interface OwnershipSteps {
    void proveOwnership(String interfaceId);

    void exchangeToken(String interfaceId);
}
