/** The routes for Capsule Dependencies, and for the graph that they form in a Workspace. */
@NullMarked
package dev.sepia.api.dependency;

import org.jspecify.annotations.NullMarked;
