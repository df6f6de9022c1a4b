/** Decides which Capsules are due a drift check that no person asked for. The check itself is an ordinary Run. */
@NullMarked
package dev.sepia.core.drift;

import org.jspecify.annotations.NullMarked;
