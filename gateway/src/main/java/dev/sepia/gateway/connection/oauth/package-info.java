/**
 * Sepia as an OAuth client of an external MCP server: discovery, registration, the code flow and refresh. It speaks the
 * protocol through Nimbus and the outbound guard, and stores nothing.
 */
@NullMarked
package dev.sepia.gateway.connection.oauth;

import org.jspecify.annotations.NullMarked;
