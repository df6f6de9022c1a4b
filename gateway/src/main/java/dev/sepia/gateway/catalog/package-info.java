/**
 * The tools that servers list, as far as review clears them. Each Principal has a session and a list of its own with
 * each server.
 */
@NullMarked
package dev.sepia.gateway.catalog;

import org.jspecify.annotations.NullMarked;
