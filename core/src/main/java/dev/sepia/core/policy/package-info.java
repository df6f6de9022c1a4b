/** A Workspace's rules over plans, written in CEL. A rule can warn, deny, or approve a harmless plan; one that cannot be evaluated denies. */
@NullMarked
package dev.sepia.core.policy;

import org.jspecify.annotations.NullMarked;
