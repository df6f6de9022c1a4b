/**
 * The MCP servers that a caller may use, and their names at the gateway. Every answer is read from the ledger when it is
 * asked for, so a revoke or a new endpoint counts at once.
 */
@NullMarked
package dev.sepia.gateway.server;

import org.jspecify.annotations.NullMarked;
