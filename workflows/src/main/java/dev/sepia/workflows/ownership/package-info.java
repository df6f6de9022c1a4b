/** The workflow that proves one Interface's resource URI outside any change. It follows a grant through REST, a moved endpoint or a retry. */
@NullMarked
package dev.sepia.workflows.ownership;

import org.jspecify.annotations.NullMarked;
