/** Who owns the resource URI behind an {@code oauth2} binding. This package keeps each claim, its proof and the hostnames reserved under the operator's domain. */
@NullMarked
package dev.sepia.core.ownership;

import org.jspecify.annotations.NullMarked;
