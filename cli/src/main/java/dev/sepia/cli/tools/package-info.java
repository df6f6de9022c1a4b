/**
 * The caller's tools, listed and called through the Workspace's MCP endpoint just as an agent would, and their
 * reviews, confirmations and audit.
 */
@NullMarked
package dev.sepia.cli.tools;

import org.jspecify.annotations.NullMarked;
