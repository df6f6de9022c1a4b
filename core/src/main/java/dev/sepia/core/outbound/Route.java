package dev.sepia.core.outbound;

import java.net.InetSocketAddress;
import java.util.List;

/** How to reach a destination that the guard has passed. */
public sealed interface Route {
    /** Dial these addresses, in order, and never look the name up again. */
    record Direct(List<InetSocketAddress> addresses) implements Route {}

    /** Ask the operator's proxy for the name. */
    record Proxied(OperatorProxy proxy) implements Route {}
}
