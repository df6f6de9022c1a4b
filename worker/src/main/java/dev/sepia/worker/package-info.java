/** The process that hosts workflows and activities. It owns nothing but its directory of Runs in progress. */
@NullMarked
package dev.sepia.worker;

import org.jspecify.annotations.NullMarked;
