package dev.sepia.core.inspection;

/** Starts the workflow of an inspection, unless it is running. */
public interface InspectionDispatcher {
    void dispatch(String inspection);
}
