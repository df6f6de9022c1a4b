/**
 * The gateway as an MCP server, over Streamable HTTP and in both revisions. A client's session is no more than its id,
 * so any replica can take any request.
 */
@NullMarked
package dev.sepia.gateway.endpoint;

import org.jspecify.annotations.NullMarked;
