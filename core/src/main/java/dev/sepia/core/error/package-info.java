/** The one exception that carries a message for users, and the categories that decide how it is reported. */
@NullMarked
package dev.sepia.core.error;

import org.jspecify.annotations.NullMarked;
