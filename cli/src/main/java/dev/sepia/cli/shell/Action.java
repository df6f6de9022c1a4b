package dev.sepia.cli.shell;

import java.io.IOException;

/** A command that does something, as opposed to one that only groups others. */
public interface Action {
    Exit run(Shell shell) throws IOException, InterruptedException;
}
