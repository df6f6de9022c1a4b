package dev.sepia.gateway.connection;

import dev.sepia.core.json.WireEnum;

public enum AuthenticationKind implements WireEnum {
    NONE,
    /** One stored header, for everybody. */
    HEADER,
    /** Each person's own tokens. */
    OAUTH
}
