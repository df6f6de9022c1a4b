/** The commands about the repositories that Capsules come from: listing them, syncing one, and its webhook. */
@NullMarked
package dev.sepia.cli.source;

import org.jspecify.annotations.NullMarked;
