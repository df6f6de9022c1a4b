/** Routes for Principals, tokens, Workspaces, members and the audit trail. */
@NullMarked
package dev.sepia.api.access;

import org.jspecify.annotations.NullMarked;
