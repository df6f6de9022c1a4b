/**
 * Listing and calling the tools of the servers that a caller may use. Each Principal has a session of its own with each
 * server, and each call is audited before it is answered.
 */
@NullMarked
package dev.sepia.gateway.tool;

import org.jspecify.annotations.NullMarked;
