/** A Form host runs Resources outside Sepia and reports on them with a token that can do nothing else. Its reports become Interfaces, and never bindings. */
@NullMarked
package dev.sepia.core.formhost;

import org.jspecify.annotations.NullMarked;
