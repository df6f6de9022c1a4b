/**
 * A sandbox's only way to the network: an HTTP proxy on a Unix socket. It dials what the outbound guard hands back, and
 * never looks inside a tunnel.
 */
@NullMarked
package dev.sepia.activities.proxy;

import org.jspecify.annotations.NullMarked;
