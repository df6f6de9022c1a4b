/** The forms that install and update a module, made from what an inspection found in it. */
@NullMarked
package dev.sepia.api.console.install;

import org.jspecify.annotations.NullMarked;
