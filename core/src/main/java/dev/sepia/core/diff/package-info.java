/**
 * What a plan would change, attribute by attribute, as reviewers and policies see it. It is read from OpenTofu's JSON
 * plan and holds no sensitive value.
 */
@NullMarked
package dev.sepia.core.diff;

import org.jspecify.annotations.NullMarked;
