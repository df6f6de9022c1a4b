/** Commands for people who publish an app. They work on local files, with the rules of the ledger and no server. */
@NullMarked
package dev.sepia.cli.author;

import org.jspecify.annotations.NullMarked;
