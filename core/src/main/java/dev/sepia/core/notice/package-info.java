/** What awaits a person, kept until the operator's webhook has been told. The workers deliver it. */
@NullMarked
package dev.sepia.core.notice;

import org.jspecify.annotations.NullMarked;
