package dev.sepia.cli.account;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.SavedLogin;
import dev.sepia.cli.shell.Action;
import dev.sepia.cli.shell.CommandException;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(name = "logout", description = "Revoke and forget the token that `sepia login` saved.")
public final class LogoutCommand implements Action {
    @Override
    public Exit run(Shell shell) throws IOException {
        Optional<SavedLogin> saved = SavedLogin.read(shell);
        if (saved.isPresent()) {
            revoke(shell, saved.get());
            Files.delete(SavedLogin.requireFile(shell));
        }
        shell.terminal()
                .out()
                .line(saved.map(it -> "Logged out of " + it.login().url() + ".").orElse("You are not logged in."));
        return Exit.OK;
    }

    static void revoke(Shell shell, SavedLogin saved) {
        try {
            var _ = new Api(saved.login()).delete("/tokens/" + Api.escape(saved.tokenId()));
        } catch (CommandException failure) {
            // A token that the server refuses has ended already.
            if (failure.exit() != Exit.UNAUTHORIZED) {
                shell.terminal()
                        .err()
                        .line("The token ", saved.tokenId(), " is not revoked. ", String.valueOf(failure.getMessage()));
            }
        }
    }
}
