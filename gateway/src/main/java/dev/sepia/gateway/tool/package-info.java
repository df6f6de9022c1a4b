/**
 * What listing, reviewing and calling share: a tool's definition, what an endpoint offers a caller, and the limits.
 */
@NullMarked
package dev.sepia.gateway.tool;

import org.jspecify.annotations.NullMarked;
