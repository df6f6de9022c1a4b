package dev.sepia.cli.client;

import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.PrivateFiles;
import dev.sepia.cli.shell.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What {@code sepia login} keeps, in a file that only its user can read. */
public record SavedLogin(Login login, String tokenId) {
    public static Optional<SavedLogin> read(Shell shell) {
        return file(shell).filter(Files::isReadable).map(file -> {
            try {
                JsonNode saved = Json.MAPPER.readTree(file);
                String workspace = saved.has("workspace") ? Json.text(saved, "workspace") : null;
                var login = new Login(Login.normalise(Json.text(saved, "url")), Json.text(saved, "token"), workspace);
                return new SavedLogin(login, Json.text(saved, "tokenId"));
            } catch (JacksonException _) {
                throw Exit.UNAUTHORIZED.because(file + " is damaged. Delete it, and run `sepia login` again.");
            }
        });
    }

    public static Path requireFile(Shell shell) {
        return file(shell)
                .orElseThrow(() -> Exit.USAGE.because("Set HOME or XDG_CONFIG_HOME, where the login is kept."));
    }

    public void write(Path file) throws IOException {
        ObjectNode saved = Json.object()
                .put("url", login.url())
                .put("token", login.token())
                .put("tokenId", tokenId);
        if (login.workspace() != null) {
            saved.put("workspace", login.workspace());
        }
        PrivateFiles.directory(file.toAbsolutePath().resolveSibling(""));
        PrivateFiles.write(file, Json.pretty(saved) + "\n");
    }

    private static Optional<Path> file(Shell shell) {
        return shell.variable("XDG_CONFIG_HOME")
                .map(Path::of)
                .or(() -> shell.variable("HOME").map(home -> Path.of(home, ".config")))
                .map(folder -> folder.resolve("sepia/login.json"));
    }
}
