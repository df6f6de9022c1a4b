/** What a plan would do to who can reach what. It runs the apply's own rules for blueprints and resolution on the planned Outputs, and stores nothing. */
@NullMarked
package dev.sepia.core.accesschange;

import org.jspecify.annotations.NullMarked;
