/** The repository manifest: how it is read, checked against its module and compiled into an InstallConfig. A manifest only proposes, so nothing here takes effect before its plan is approved and applied. */
@NullMarked
package dev.sepia.core.manifest;

import org.jspecify.annotations.NullMarked;
