package dev.sepia.core.installconfig;

import dev.sepia.core.json.WireEnum;

/** A fact about an install that an InstallConfig can give to a variable. None is secret. */
public enum InstallContext implements WireEnum {
    WORKSPACE_ID,
    CAPSULE_ID,
    /** The line with which a host proves that it serves this Capsule. */
    OWNERSHIP_PROOF,
    /** Where a server checks the tokens that it is sent. */
    ISSUER_URL
}
