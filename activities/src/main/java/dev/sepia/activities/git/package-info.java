/**
 * Reads repositories with the git program, so that their size never touches the JVM's heap. Git sees none of the
 * machine's configuration, dials only addresses that the outbound guard passed, and gets one credential for one URL.
 */
@NullMarked
package dev.sepia.activities.git;

import org.jspecify.annotations.NullMarked;
