/** Liveness, readiness, metrics and the log of Runs. They are served on a port of their own, so that the public address never has them. */
@NullMarked
package dev.sepia.cli.server.monitoring;

import org.jspecify.annotations.NullMarked;
