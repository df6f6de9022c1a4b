/** Routes for connections, their recipes and a Capsule's provider bindings. Values come in here, and never go out. */
@NullMarked
package dev.sepia.api.credential;

import org.jspecify.annotations.NullMarked;
