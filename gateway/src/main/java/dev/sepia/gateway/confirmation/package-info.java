/**
 * A person's consent to one call with exact arguments. It is used once, and never given with the credential that made
 * the call.
 */
@NullMarked
package dev.sepia.gateway.confirmation;

import org.jspecify.annotations.NullMarked;
