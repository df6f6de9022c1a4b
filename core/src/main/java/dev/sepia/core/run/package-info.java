/** A Run is one plan or one apply, as people see it: a status, named steps and a log. The record owns its transitions. */
@NullMarked
package dev.sepia.core.run;

import org.jspecify.annotations.NullMarked;
