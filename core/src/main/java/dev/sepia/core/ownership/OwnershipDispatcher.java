package dev.sepia.core.ownership;

/** Reaches the workflow that checks one Interface's claim. A call may fail: the reconciler makes up for a lost one. */
public interface OwnershipDispatcher {
    /** Starts the workflow. One that is running goes on, unless {@code afresh} replaces it. */
    void dispatch(String interfaceId, String workspace, boolean afresh);
}
