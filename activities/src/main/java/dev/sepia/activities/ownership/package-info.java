/** Looks for an owner's proof on the network, by HTTPS and by DNS. What a finding means is the ledger's to say. */
@NullMarked
package dev.sepia.activities.ownership;

import org.jspecify.annotations.NullMarked;
