/** The page of one change, from its plan to its last step, with the buttons that move it on; and the list of Runs. */
@NullMarked
package dev.sepia.api.console.run;

import org.jspecify.annotations.NullMarked;
