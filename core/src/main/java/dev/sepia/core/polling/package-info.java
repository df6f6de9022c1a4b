/**
 * Notices that a Capsule's ref has moved, by polling its Source or when a webhook or a person asks. A sync only marks
 * Capsules stale: it downloads no files, plans nothing and applies nothing.
 */
@NullMarked
package dev.sepia.core.polling;

import org.jspecify.annotations.NullMarked;
