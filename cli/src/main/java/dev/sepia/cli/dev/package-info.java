/**
 * A whole installation on one machine: PostgreSQL, Temporal, the API and a worker on one data directory. It owns the
 * child processes, their ports and their recovery after a crash.
 */
@NullMarked
package dev.sepia.cli.dev;

import org.jspecify.annotations.NullMarked;
