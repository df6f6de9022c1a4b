package dev.sepia.core.access;

import dev.sepia.core.json.WireEnum;

/** A member's standing in a Workspace. Each role includes those before it. */
public enum Role implements WireEnum {
    VIEWER,
    MEMBER,
    ADMIN,
    OWNER;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }
}
