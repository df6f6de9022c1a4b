/**
 * Runs a repository's code where it can do no harm: a private directory for each Run, and processes confined by their
 * runner profile. The processes are detached from the JVM, so that a restarted worker can take them up again.
 */
@NullMarked
package dev.sepia.activities.sandbox;

import org.jspecify.annotations.NullMarked;
