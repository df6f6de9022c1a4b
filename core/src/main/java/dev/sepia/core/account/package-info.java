/** How people come to be signed in: passwords, the operator's OpenID Connect provider, invitations and other one-time links. What they may then do is in {@code access}. */
@NullMarked
package dev.sepia.core.account;

import org.jspecify.annotations.NullMarked;
