/**
 * The gateway as a client of MCP servers, over Streamable HTTP. It has a transport of its own because the SDK's is built
 * on the JDK's HTTP client, which cannot be told the address to dial.
 */
@NullMarked
package dev.sepia.gateway.upstream;

import org.jspecify.annotations.NullMarked;
