/** Where modules come from: a Source is a Git repository, and a snapshot is its files at one commit. */
@NullMarked
package dev.sepia.core.source;

import org.jspecify.annotations.NullMarked;
