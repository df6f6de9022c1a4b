/** The root Outputs of each successful apply. Sensitive and secret-looking values stay in the sealed state, and only their names are kept here. */
@NullMarked
package dev.sepia.core.output;

import org.jspecify.annotations.NullMarked;
