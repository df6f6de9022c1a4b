/**
 * The one way out to an address that a user or a module supplied. The guard decides what may be dialled, and the HTTP
 * client and the sandbox's proxy dial only what it hands back.
 */
@NullMarked
package dev.sepia.core.outbound;

import org.jspecify.annotations.NullMarked;
