package dev.sepia.core.access;

import dev.sepia.core.json.WireEnum;

/** How much of its Principal's power a token carries. Each scope includes those before it. */
public enum Scope implements WireEnum {
    READ,
    WRITE,
    ADMIN;

    public boolean includes(Scope other) {
        return compareTo(other) >= 0;
    }
}
