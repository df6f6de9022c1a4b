package dev.sepia.cli.account;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Login;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The code flow of a native app (RFC 8252): the person approves in a browser, which brings the code to a loopback port. */
final class BrowserApproval implements AutoCloseable {
    static final String CLIENT_ID = "sepia-cli";

    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final SecureRandom RANDOM = new SecureRandom();

    private final String state = randomText();
    private final String verifier = randomText();
    private final CompletableFuture<Map<String, String>> answer = new CompletableFuture<>();
    private final HttpServer listener;

    BrowserApproval() throws IOException {
        listener = HttpServer.create(
                new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/callback", this::receive);
        listener.start();
    }

    String link(String server) {
        return server + "/oauth/authorize?"
                + Api.query(Map.of(
                        "response_type",
                        "code",
                        "client_id",
                        CLIENT_ID,
                        "scope",
                        "admin",
                        "redirect_uri",
                        redirectUri(),
                        "state",
                        state,
                        "code_challenge",
                        challenge(),
                        "code_challenge_method",
                        "S256"));
    }

    /** Waits for the person, and returns the access token. */
    String await(String server) throws InterruptedException {
        Map<String, String> parameters;
        try {
            parameters = answer.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (TimeoutException | ExecutionException _) {
            throw Exit.UNAUTHORIZED.because("No browser came back. On a machine without one, set SEPIA_TOKEN instead.");
        }
        String code = parameters.get("code");
        if (code == null) {
            throw Exit.UNAUTHORIZED.because("The login was denied in the browser.");
        }
        // A server that passes the browser on to another would otherwise be handed that one's code.
        if (!server.equals(parameters.get("iss"))) {
            throw Exit.UNAUTHORIZED.because("The answer came from " + parameters.get("iss")
                    + ". If that is your server, log in to that address.");
        }
        var form = Map.of(
                "grant_type", "authorization_code",
                "client_id", CLIENT_ID,
                "code", code,
                "code_verifier", verifier,
                "redirect_uri", redirectUri());
        return Json.text(new Api(new Login(server, "", null)).postToIssuer("/oauth/token", form), "access_token");
    }

    @Override
    public void close() {
        listener.stop(0);
    }

    private void receive(HttpExchange exchange) throws IOException {
        var parameters = new HashMap<String, String>();
        for (String pair :
                requireNonNullElse(exchange.getRequestURI().getRawQuery(), "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            parameters.put(parts[0], parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
        }
        boolean expected = state.equals(parameters.get("state"));
        byte[] text = (expected
                        ? "You can close this page and go back to the terminal."
                        : "This is not the login that is waiting.")
                .getBytes(UTF_8);
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
            exchange.sendResponseHeaders(expected ? 200 : 400, text.length);
            exchange.getResponseBody().write(text);
        }
        if (expected) {
            answer.complete(parameters);
        }
    }

    private String redirectUri() {
        return "http://127.0.0.1:" + listener.getAddress().getPort() + "/callback";
    }

    private String challenge() {
        try {
            return encode(MessageDigest.getInstance("SHA-256").digest(verifier.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static String randomText() {
        var bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return encode(bytes);
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
