/** A plan from the request for it to its approval. The guard makes sure that what is applied is what was reviewed. */
@NullMarked
package dev.sepia.core.plan;

import org.jspecify.annotations.NullMarked;
