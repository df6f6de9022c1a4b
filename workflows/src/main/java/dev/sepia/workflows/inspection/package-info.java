/** The workflow that has a worker read a module before it is installed. Its history holds the inspection's id alone. */
@NullMarked
package dev.sepia.workflows.inspection;

import org.jspecify.annotations.NullMarked;
