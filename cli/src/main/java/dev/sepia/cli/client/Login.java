package dev.sepia.cli.client;

import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Shell;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Which server to call, as whom, and in which Workspace. */
public record Login(String url, String token, @Nullable String workspace) {
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");

    /**
     * The environment wins. Without it, a running {@code sepia dev} comes before the server of {@code sepia login}, as a
     * command that was meant for one must not reach production. A saved token goes only to its own server.
     */
    public static Login of(Shell shell) {
        List<Login> local = Stream.of(shell.devData(), shell.demoData())
                .flatMap(data -> running(data.resolve("client.json")).stream())
                .toList();
        Optional<Login> signedIn = SavedLogin.read(shell).map(SavedLogin::login);
        String server = shell.variable("SEPIA_URL")
                .map(Login::normalise)
                .or(() -> Stream.concat(local.stream(), signedIn.stream())
                        .map(Login::url)
                        .findFirst())
                .orElseThrow(() -> Exit.UNAUTHORIZED.because(
                        "No server to talk to. Start one with `sepia dev`, or run `sepia login URL`."));
        Optional<Login> saved = Stream.concat(signedIn.stream(), local.stream())
                .filter(login -> login.url().equals(server))
                .findFirst();
        String token = shell.variable("SEPIA_TOKEN")
                .or(() -> saved.map(Login::token))
                .orElseThrow(() -> Exit.UNAUTHORIZED.because(
                        "No token for " + server + ". Set SEPIA_TOKEN, or run `sepia login`."));
        if (!token.matches("[!-~]+")) {
            throw Exit.UNAUTHORIZED.because(
                    "SEPIA_TOKEN holds a space or another character that no token has. Copy it again.");
        }
        return new Login(
                server,
                token,
                shell.variable("SEPIA_WORKSPACE")
                        .or(() -> saved.map(Login::workspace))
                        .orElse(null));
    }

    public Login in(String otherWorkspace) {
        return new Login(url, token, otherWorkspace);
    }

    @Override
    public String toString() {
        return "Login[" + url + "]";
    }

    /** A file left by a killed server is passed over, as its port may now be some other program's. */
    private static Optional<Login> running(Path file) {
        if (!Files.isReadable(file)) {
            return Optional.empty();
        }
        JsonNode saved = Json.MAPPER.readTree(file);
        return ProcessHandle.of(saved.path("pid").asLong())
                .map(_ -> new Login(Json.text(saved, "url"), Json.text(saved, "token"), Json.text(saved, "workspace")));
    }

    public static String normalise(String typed) {
        String advice =
                "SEPIA_URL, or the URL to log in to, must be the server's address, such as https://sepia.example.test.";
        try {
            var url = new URI(typed);
            if (url.getScheme() == null
                    || url.getHost() == null
                    || url.getRawUserInfo() != null
                    || url.getRawQuery() != null) {
                throw Exit.USAGE.because(advice);
            }
            String scheme = url.getScheme().toLowerCase(Locale.ROOT);
            boolean loopback =
                    LOOPBACK.matcher(url.getHost().toLowerCase(Locale.ROOT)).matches();
            if (!scheme.equals("https") && !(scheme.equals("http") && loopback)) {
                throw Exit.USAGE.because(
                        "The server's URL must use https, except on this machine: your token would travel in the clear.");
            }
            return scheme + "://" + url.getRawAuthority().toLowerCase(Locale.ROOT)
                    + url.getRawPath().replaceFirst("(/api/v1)?/*$", "");
        } catch (URISyntaxException e) {
            throw Exit.USAGE.because(advice);
        }
    }
}
