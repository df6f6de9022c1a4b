/** Who is making a request: a bearer token on the API and the gateway, and a browser session on pages. Either way the Caller is read from the ledger each time. */
@NullMarked
package dev.sepia.api.security;

import org.jspecify.annotations.NullMarked;
