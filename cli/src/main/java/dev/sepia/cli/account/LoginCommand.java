package dev.sepia.cli.account;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Login;
import dev.sepia.cli.client.SavedLogin;
import dev.sepia.cli.shell.Action;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "login",
        description = {
            "Sign in to a server through a browser on this machine.",
            "Saves a personal token that lasts 90 days, in place of the last login's."
        },
        footer = {"", "Example:", "  sepia login https://sepia.example.test"})
public final class LoginCommand implements Action {
    private static final int DAYS = 90;

    @Parameters(
            arity = "0..1",
            paramLabel = "URL",
            description = "The server. Default: SEPIA_URL, or that of the last login.")
    @Nullable
    String url;

    @Option(names = "--workspace", paramLabel = "HANDLE", description = "The Workspace to use, if you have several.")
    @Nullable
    String workspace;

    /** A personal token is saved, and no refresh token: two commands that ran at once would both spend it. */
    @Override
    public Exit run(Shell shell) throws IOException, InterruptedException {
        Path file = SavedLogin.requireFile(shell);
        Optional<SavedLogin> before = SavedLogin.read(shell);
        String server = Login.normalise(Optional.ofNullable(url)
                .map(String::strip)
                .or(() -> shell.variable("SEPIA_URL"))
                .or(() -> before.map(saved -> saved.login().url()))
                .orElseThrow(() -> Exit.USAGE.because("Name the server: sepia login https://sepia.example.test")));
        var stranger = new Api(new Login(server, "", null));
        var _ = stranger.get("/capabilities");

        String accessToken;
        try (var approval = new BrowserApproval()) {
            shell.terminal().err().line("Open this link in a browser on this machine:");
            shell.terminal().err().line(approval.link(server));
            accessToken = approval.await(server);
        }
        JsonNode issued =
                TokensCommand.issue(new Api(new Login(server, accessToken, null)), "sepia login", "admin", DAYS);
        var login = new Login(server, Json.text(issued, "secret"), workspace);
        new SavedLogin(login, Json.text(issued.path("token"), "id")).write(file);
        var _ = stranger.postToIssuer(
                "/oauth/revoke", Map.of("client_id", BrowserApproval.CLIENT_ID, "token", accessToken));
        before.ifPresent(saved -> LogoutCommand.revoke(shell, saved));

        JsonNode me = new Api(login).get("/me").path("principal");
        shell.terminal().out().line("Logged in to ", server, " as ", Json.text(me, "name"), ".");
        Login effective = Login.of(shell);
        if (!effective.token().equals(login.token())) {
            shell.terminal()
                    .err()
                    .line(
                            "SEPIA_URL, SEPIA_TOKEN or a running `sepia dev` comes first: commands go to ",
                            effective.url(),
                            ".");
        }
        return Exit.OK;
    }
}
