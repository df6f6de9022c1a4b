/**
 * Connections: MCP servers that Sepia did not deploy, and what it presents to them. They are apart from Interfaces, and
 * their tools reach the gateway through the same review, policy and audit.
 */
@NullMarked
package dev.sepia.gateway.connection;

import org.jspecify.annotations.NullMarked;
