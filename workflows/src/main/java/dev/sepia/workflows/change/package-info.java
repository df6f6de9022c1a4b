/** The workflow that carries an install, update, rollback, destroy or drift check from its snapshot to its ready bindings. */
@NullMarked
package dev.sepia.workflows.change;

import org.jspecify.annotations.NullMarked;
