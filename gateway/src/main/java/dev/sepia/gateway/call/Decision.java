package dev.sepia.gateway.call;

import dev.sepia.core.json.WireEnum;

/** What the gateway decided about a call. */
public enum Decision implements WireEnum {
    ALLOWED,
    CONFIRMED,
    NEEDS_CONFIRMATION,
    /** By a rule, or by the person who was asked. */
    DENIED,
    /** The tool's definition is held or rejected. */
    HIDDEN,
    /** There is no such tool, or the caller may not use its server. */
    UNKNOWN_TOOL,
    RATE_LIMITED
}
