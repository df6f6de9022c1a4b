/** Who is calling and what they may do: Principals, their tokens, Workspaces and their members. Every service asks the {@code Caller}. */
@NullMarked
package dev.sepia.core.access;

import org.jspecify.annotations.NullMarked;
