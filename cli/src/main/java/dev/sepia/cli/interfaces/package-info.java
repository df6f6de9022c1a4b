/** What Capsules offer to people and agents: their Outputs, their Interfaces and who is bound to those. */
@NullMarked
package dev.sepia.cli.interfaces;

import org.jspecify.annotations.NullMarked;
