/** The routes of Forms and their Resources. Those under {@code /form-host} take a Form host's token, and no other route does. */
@NullMarked
package dev.sepia.api.form;

import org.jspecify.annotations.NullMarked;
