/** The entry point of the {@code sepia} command. It picks the subcommand and turns its failure into an exit code. */
@NullMarked
package dev.sepia.cli;

import org.jspecify.annotations.NullMarked;
