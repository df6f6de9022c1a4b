/** Routes for Sources and their snapshots. */
@NullMarked
package dev.sepia.api.source;

import org.jspecify.annotations.NullMarked;
