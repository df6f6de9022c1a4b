/**
 * How client commands find a server and talk to it. They use HTTP alone and load nothing of Spring or the ledger, which
 * keeps a command's start to a fraction of a second.
 */
@NullMarked
package dev.sepia.cli.client;

import org.jspecify.annotations.NullMarked;
