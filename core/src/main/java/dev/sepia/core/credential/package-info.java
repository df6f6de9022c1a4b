/**
 * The credentials that a Workspace stores for clouds, Git servers and registries, and the rules for which Run gets which.
 * Values go in through the API and come out only to a worker.
 */
@NullMarked
package dev.sepia.core.credential;

import org.jspecify.annotations.NullMarked;
