/** Keeps secrets encrypted at rest: state, plans, diffs, logs, variables and credentials. The key never enters the database. */
@NullMarked
package dev.sepia.core.sealing;

import org.jspecify.annotations.NullMarked;
