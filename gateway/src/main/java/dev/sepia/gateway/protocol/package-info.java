/**
 * What both sides of the gateway know about MCP's messages. Definitions and results stay JSON trees, because the SDK's
 * records drop the fields that they do not know.
 */
@NullMarked
package dev.sepia.gateway.protocol;

import org.jspecify.annotations.NullMarked;
