/** The production processes and the commands that prepare them. They read their settings from the environment. */
@NullMarked
package dev.sepia.cli.server;

import org.jspecify.annotations.NullMarked;
