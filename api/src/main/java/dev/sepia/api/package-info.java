/** The process that serves REST and mounts the gateway. Controllers translate; every rule lives in the ledger's services. */
@NullMarked
package dev.sepia.api;

import org.jspecify.annotations.NullMarked;
