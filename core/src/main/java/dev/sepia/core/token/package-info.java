/** Interface tokens: short JWTs for one audience and one permission. This package holds the keys that sign them, mints them, and validates them against the ledger. */
@NullMarked
package dev.sepia.core.token;

import org.jspecify.annotations.NullMarked;
