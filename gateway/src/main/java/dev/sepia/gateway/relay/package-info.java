/**
 * What passes between a client and a server while a request runs: progress, questions, cancellation and news of
 * changes. A client's next message may reach another replica, which passes it on through the ledger.
 */
@NullMarked
package dev.sepia.gateway.relay;

import org.jspecify.annotations.NullMarked;
