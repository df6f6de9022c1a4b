/** The control MCP: Sepia's own operations as tools. Each acts as the Principal of an Interface token, through the services behind the REST API. */
@NullMarked
package dev.sepia.api.control;

import org.jspecify.annotations.NullMarked;
