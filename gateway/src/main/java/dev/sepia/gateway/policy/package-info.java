/**
 * A Workspace's rules over tool calls, written in CEL. The first rule that holds decides, and one that cannot be
 * evaluated denies.
 */
@NullMarked
package dev.sepia.gateway.policy;

import org.jspecify.annotations.NullMarked;
