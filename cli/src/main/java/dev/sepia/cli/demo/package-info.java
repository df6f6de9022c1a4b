/** The tour for a newcomer: the commands that they would type, run against an installation made for the purpose. */
@NullMarked
package dev.sepia.cli.demo;

import org.jspecify.annotations.NullMarked;
