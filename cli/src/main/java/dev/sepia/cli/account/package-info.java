/** The commands for people and their credentials: logging in, a Workspace's members, and personal tokens. They use HTTP only. */
@NullMarked
package dev.sepia.cli.account;

import org.jspecify.annotations.NullMarked;
