/** Renders the precompiled jte templates of {@code src/main/jte}, and shows failures as pages. The stylesheet is served from {@code /assets}. */
@NullMarked
package dev.sepia.api.page;

import org.jspecify.annotations.NullMarked;
