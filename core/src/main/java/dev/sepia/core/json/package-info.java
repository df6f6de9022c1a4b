/** How Sepia reads, writes and digests JSON, on the wire and in the database alike. */
@NullMarked
package dev.sepia.core.json;

import org.jspecify.annotations.NullMarked;
