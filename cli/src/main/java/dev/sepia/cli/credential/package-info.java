/** The commands that store credentials and bind them to Capsules. A value comes from a file or the environment, never from an argument. */
@NullMarked
package dev.sepia.cli.credential;

import org.jspecify.annotations.NullMarked;
