/** What people see of a Run and what they do to one, whichever of plan and apply it is. */
@NullMarked
package dev.sepia.core.supervision;

import org.jspecify.annotations.NullMarked;
