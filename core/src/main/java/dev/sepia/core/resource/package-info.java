/** A Resource is something that a Form host runs, as that host last reported it. Sepia never creates or changes the thing itself. */
@NullMarked
package dev.sepia.core.resource;

import org.jspecify.annotations.NullMarked;
