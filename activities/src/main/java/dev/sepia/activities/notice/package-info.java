/** Posts notices to the operator's webhook, signed as Standard Webhooks describes. */
@NullMarked
package dev.sepia.activities.notice;

import org.jspecify.annotations.NullMarked;
