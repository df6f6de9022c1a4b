/**
 * The frame of the web console: who is looking, at which Workspace, and the navigation around each page. The packages
 * below hold the pages, which call the same services as REST and decide nothing themselves.
 */
@NullMarked
package dev.sepia.api.console;

import org.jspecify.annotations.NullMarked;
