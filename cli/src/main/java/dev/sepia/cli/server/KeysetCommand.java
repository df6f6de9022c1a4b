package dev.sepia.cli.server;

import dev.sepia.cli.shell.Action;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Shell;
import dev.sepia.core.sealing.Keysets;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "keyset",
        description = {
            "Manage the keys that seal state, plans and credentials.",
            "To replace a key: rotate, promote, prune. After each, give the file to every server and worker and restart them."
        },
        subcommands = {
            KeysetCommand.Create.class,
            KeysetCommand.Rotate.class,
            KeysetCommand.Promote.class,
            KeysetCommand.Prune.class
        })
public final class KeysetCommand {
    abstract static class Change implements Action {
        @Parameters(paramLabel = "FILE", description = "The keyset file.")
        Path file = Path.of("");

        /** Returns what to tell the operator. */
        abstract String apply();

        @Override
        public Exit run(Shell shell) {
            shell.terminal().err().paragraph("", Ledger.explained(this::apply));
            return Exit.OK;
        }
    }

    @Command(name = "create", description = "Write a new keyset.")
    static final class Create extends Change {
        @Override
        String apply() {
            Keysets.create(file);
            return "Created " + file + ". Back it up apart from the database: without it, no state can be read.";
        }
    }

    @Command(name = "rotate", description = "Add a key, which seals nothing until it is promoted.")
    static final class Rotate extends Change {
        @Override
        String apply() {
            Keysets.addKey(file);
            return "Added a key. Restart every server and worker with this file, then run:\n  sepia keyset promote "
                    + file;
        }
    }

    @Command(name = "promote", description = "Seal with the newest key from now on.")
    static final class Promote extends Change {
        @Override
        String apply() {
            Keysets.promoteNewestKey(file);
            return "The newest key now seals. Restart every server and worker with this file, then run:\n  sepia keyset prune "
                    + file;
        }
    }

    @Command(name = "prune", description = "Seal the database again with the current key, and drop the older keys.")
    static final class Prune extends Change {
        @Override
        String apply() {
            Keysets.requirePromoted(file);
            long rows = Ledger.reseal(file);
            Keysets.dropOlderKeys(file);
            return "Sealed " + rows
                    + " rows again and dropped the older keys. Older database backups need the older file.";
        }
    }
}
