/**
 * The gateway as an MCP server, over Streamable HTTP. It keeps no session with its clients, so any replica can take any
 * request.
 */
@NullMarked
package dev.sepia.gateway.endpoint;

import org.jspecify.annotations.NullMarked;
