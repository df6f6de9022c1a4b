package dev.sepia.core.capsule;

import com.fasterxml.jackson.annotation.JsonProperty;

/** How far a Capsule's OpenTofu processes are confined. Only an operator chooses anything but {@link #SANDBOX}. */
public enum RunnerProfile {
    /** Own file system, processes and network. The only way out is the guarded proxy. */
    @JsonProperty("sandbox")
    SANDBOX,
    /** As {@link #SANDBOX}, but on the worker's network, for providers that need plain TCP. */
    @JsonProperty("sandbox-open")
    SANDBOX_OPEN,
    /** No sandbox, for modules that deploy onto the worker's own machine. */
    @JsonProperty("host")
    HOST
}
