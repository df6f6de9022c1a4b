/** The Workspace as a whole: which one is in use, what awaits a person there, its policy and its audit trail. */
@NullMarked
package dev.sepia.cli.workspace;

import org.jspecify.annotations.NullMarked;
