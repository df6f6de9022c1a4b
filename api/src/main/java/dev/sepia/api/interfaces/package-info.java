/** The routes of Outputs, Interfaces and their bindings. A {@code permission} query turns a read into the runtime view: what the caller may use at this moment. */
@NullMarked
package dev.sepia.api.interfaces;

import org.jspecify.annotations.NullMarked;
