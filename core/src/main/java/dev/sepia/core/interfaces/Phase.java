package dev.sepia.core.interfaces;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.base.CaseFormat;

public enum Phase {
    /** Its spec is new and has not been resolved yet. */
    @JsonProperty("Pending")
    PENDING,
    @JsonProperty("Resolved")
    RESOLVED,
    @JsonProperty("NotReady")
    NOT_READY,
    /** An apply left a Capsule behind it in an uncertain state, or is about to destroy one that feeds it. */
    @JsonProperty("Unknown")
    UNKNOWN,
    /** Its owner is being destroyed. */
    @JsonProperty("Terminating")
    TERMINATING,
    @JsonProperty("Retired")
    RETIRED;

    public String wireName() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, name());
    }
}
