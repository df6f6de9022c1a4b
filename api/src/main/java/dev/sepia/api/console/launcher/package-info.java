/** The console's home: the apps that a person may open, and those that open a file. */
@NullMarked
package dev.sepia.api.console.launcher;

import org.jspecify.annotations.NullMarked;
