/**
 * What a command reads, shows, asks and exits with. All text passes through {@link Terminal}, so nothing that a server
 * or a module wrote can drive the user's terminal.
 */
@NullMarked
package dev.sepia.cli.shell;

import org.jspecify.annotations.NullMarked;
