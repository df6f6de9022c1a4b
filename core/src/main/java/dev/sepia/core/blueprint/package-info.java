/** Blueprints are the Interfaces and bindings that an InstallConfig asks for. Each apply brings the Capsule's records in line with them, except where a person has decided otherwise. */
@NullMarked
package dev.sepia.core.blueprint;

import org.jspecify.annotations.NullMarked;
