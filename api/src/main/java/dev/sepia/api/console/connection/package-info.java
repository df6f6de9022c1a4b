/** The console's pages for external MCP Connections. */
@NullMarked
package dev.sepia.api.console.connection;

import org.jspecify.annotations.NullMarked;
