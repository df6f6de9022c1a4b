/** A look at a module before it is installed: what it declares, and what it might offer. Everything here is a proposal for a person to confirm by name. */
@NullMarked
package dev.sepia.core.inspection;

import org.jspecify.annotations.NullMarked;
