/** What an Interface says about itself, whether a person or a blueprint wrote it. It holds the rules that need no stored record: shapes, limits and the known profiles. */
@NullMarked
package dev.sepia.core.declaration;

import org.jspecify.annotations.NullMarked;
