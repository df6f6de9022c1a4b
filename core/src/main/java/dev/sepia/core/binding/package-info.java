/** A binding is the only thing that lets a subject use an Interface. It is Ready for one exact revision, and follows the next only once its checks pass again. */
@NullMarked
package dev.sepia.core.binding;

import org.jspecify.annotations.NullMarked;
