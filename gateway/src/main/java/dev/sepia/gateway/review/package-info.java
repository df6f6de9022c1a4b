/**
 * Which definitions of a server's tools agents may see. An Interface's tools are pinned when first seen, and every
 * later change or addition is held until an admin decides.
 */
@NullMarked
package dev.sepia.gateway.review;

import org.jspecify.annotations.NullMarked;
