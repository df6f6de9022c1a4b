/** Interfaces with their bindings, and the checks that stand between someone and an Interface. */
@NullMarked
package dev.sepia.api.console.interfaces;

import org.jspecify.annotations.NullMarked;
