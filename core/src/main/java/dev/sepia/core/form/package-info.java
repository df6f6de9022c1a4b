/** A Form is a Takoform Form Definition that an operator has pinned by its digest. It says which outputs a kind of Resource has, and which Interfaces they make. */
@NullMarked
package dev.sepia.core.form;

import org.jspecify.annotations.NullMarked;
