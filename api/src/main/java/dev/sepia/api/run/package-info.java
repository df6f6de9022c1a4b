/** Routes that ask for plans, review and apply them, and follow their Runs. */
@NullMarked
package dev.sepia.api.run;

import org.jspecify.annotations.NullMarked;
