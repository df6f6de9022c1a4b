/** The caller's tools as an agent gets them from the gateway, and a form with which to try one. */
@NullMarked
package dev.sepia.api.console.tool;

import org.jspecify.annotations.NullMarked;
