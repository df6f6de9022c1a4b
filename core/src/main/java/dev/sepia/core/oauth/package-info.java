/** What the issuer remembers: OAuth clients, what people have granted them, and the hashes of their tokens. The protocol itself is Spring Security's, in the API. */
@NullMarked
package dev.sepia.core.oauth;

import org.jspecify.annotations.NullMarked;
