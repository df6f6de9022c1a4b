/**
 * Plans and applies a module with OpenTofu, in a Run's directory and under its runner profile. It knows nothing of the
 * ledger or of workflows: it takes files and values, and gives back files, log lines and errors for users.
 */
@NullMarked
package dev.sepia.activities.tofu;

import org.jspecify.annotations.NullMarked;
