/** The list of Capsules, and one Capsule's Outputs, access and history. */
@NullMarked
package dev.sepia.api.console.capsule;

import org.jspecify.annotations.NullMarked;
