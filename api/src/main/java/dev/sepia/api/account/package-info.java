/** The pages on which people sign in, follow one-time links and look after their account, and the routes that make those links. */
@NullMarked
package dev.sepia.api.account;

import org.jspecify.annotations.NullMarked;
