/** The apps that a person may open: launchers, sidebar entries and file handlers. Each list is read from the ledger when it is asked for, so a revoked app is gone at once. */
@NullMarked
package dev.sepia.core.launcher;

import org.jspecify.annotations.NullMarked;
