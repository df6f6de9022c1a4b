/** Runs as a person meets them: live steps, the review, the decision and what to do after a failure. */
@NullMarked
package dev.sepia.cli.run;

import org.jspecify.annotations.NullMarked;
