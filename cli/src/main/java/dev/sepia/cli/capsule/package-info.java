/** A Capsule's life from the command line: install, update, drift, rollback and destroy, and its state. */
@NullMarked
package dev.sepia.cli.capsule;

import org.jspecify.annotations.NullMarked;
