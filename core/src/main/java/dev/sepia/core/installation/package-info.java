/** Facts about this installation of Sepia as a whole. */
@NullMarked
package dev.sepia.core.installation;

import org.jspecify.annotations.NullMarked;
