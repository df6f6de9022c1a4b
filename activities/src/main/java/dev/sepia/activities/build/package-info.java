/** Runs the sourceBuild of a manifest. The commands work on a copy of the checkout, so they see no variable, state or credential, and can hand the plan only their declared outputs. */
@NullMarked
package dev.sepia.activities.build;

import org.jspecify.annotations.NullMarked;
