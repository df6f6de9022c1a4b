/** External MCP Connections: their REST routes, and the pages on which a person signs in to one. */
@NullMarked
package dev.sepia.api.connection;

import org.jspecify.annotations.NullMarked;
