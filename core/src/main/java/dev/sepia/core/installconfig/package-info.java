/** How a Capsule is installed: its settings and its variables. A plan works on a copy, which a successful apply adopts. */
@NullMarked
package dev.sepia.core.installconfig;

import org.jspecify.annotations.NullMarked;
