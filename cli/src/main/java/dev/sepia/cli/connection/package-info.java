/** {@code sepia connections}: external MCP servers. */
@NullMarked
package dev.sepia.cli.connection;

import org.jspecify.annotations.NullMarked;
