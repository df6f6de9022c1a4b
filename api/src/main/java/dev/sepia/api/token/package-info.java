/** The routes of token exchange, ownership proof and key rotation. The rules are in the ledger's services. */
@NullMarked
package dev.sepia.api.token;

import org.jspecify.annotations.NullMarked;
