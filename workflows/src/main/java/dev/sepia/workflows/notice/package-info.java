/** The delivery of one notice to the webhook, repeated until it is taken. It has a task queue of its own, so a slow receiver holds up no plan. */
@NullMarked
package dev.sepia.workflows.notice;

import org.jspecify.annotations.NullMarked;
