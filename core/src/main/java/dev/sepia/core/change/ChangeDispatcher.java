package dev.sepia.core.change;

/** Reaches the workflow of a change. A call may fail or be repeated: the reconciler makes up for a lost one. */
public interface ChangeDispatcher {
    /** Starts the workflow unless it is running. With {@code wake}, also tells it to read the ledger again. */
    void dispatch(String plan, String workspace, String capsule, boolean wake);

    default void start(Change change) {
        dispatch(
                change.id().value(),
                change.workspaceId().value(),
                change.capsuleId().value(),
                false);
    }

    default void wake(Change change) {
        dispatch(
                change.id().value(),
                change.workspaceId().value(),
                change.capsuleId().value(),
                true);
    }
}
