/**
 * Turns a directory into one stream and back, for snapshots and plan bundles. Untrusted code wrote those directories, so
 * links are kept as links and never followed.
 */
@NullMarked
package dev.sepia.activities.archive;

import org.jspecify.annotations.NullMarked;
