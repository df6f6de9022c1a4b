/** Authentication: every request but discovery must carry a bearer token, which becomes a {@code Caller}. */
@NullMarked
package dev.sepia.api.security;

import org.jspecify.annotations.NullMarked;
