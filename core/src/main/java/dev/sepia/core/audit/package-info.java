/** The append-only record of who did what. An event commits with the change that it describes, and holds ids and codes, never values. */
@NullMarked
package dev.sepia.core.audit;

import org.jspecify.annotations.NullMarked;
