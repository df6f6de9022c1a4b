/** An apply from the request for it to its recorded state. A lease makes sure that it starts once, and that nothing else touches the Capsule until its state is known. */
@NullMarked
package dev.sepia.core.apply;

import org.jspecify.annotations.NullMarked;
