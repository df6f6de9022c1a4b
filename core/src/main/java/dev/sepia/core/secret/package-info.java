/** Recognises secret values in text. It keeps them out of logs, diffs and whatever else people are shown. */
@NullMarked
package dev.sepia.core.secret;

import org.jspecify.annotations.NullMarked;
