/** Members, invitations, personal tokens, credentials and policies. A secret is shown by the reply that made it, and never stored for a later page. */
@NullMarked
package dev.sepia.api.console.settings;

import org.jspecify.annotations.NullMarked;
