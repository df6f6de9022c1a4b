/** The OAuth 2.1 and OpenID Connect issuer. Spring Security's authorization server speaks the protocol, and these classes connect it to the ledger. */
@NullMarked
package dev.sepia.api.oauth;

import org.jspecify.annotations.NullMarked;
