package dev.sepia.cli.client;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.cli.shell.CommandException;
import dev.sepia.cli.shell.Exit;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One server's HTTP interface. Paths are under {@code /api/v1}, and a refusal becomes the server's own message. */
public final class Api {
    private static final String BASE = "/api/v1";
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);
    private static final Duration SILENCE_LIMIT = Duration.ofMinutes(10);

    static {
        // The JDK would send a POST again after a broken connection, and a tool call must never run twice.
        System.setProperty("sun.net.http.retryPost", "false");
    }

    private final Login login;

    public Api(Login login) {
        this.login = login;
    }

    /** Makes what a user typed safe as one path segment or query value. */
    public static String escape(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    public String url() {
        return login.url();
    }

    public JsonNode get(String path) {
        return exchange("GET", BASE + path, Map.of(), null, this::parse);
    }

    public JsonNode post(String path) {
        return post(path, Json.object());
    }

    public JsonNode post(String path, JsonNode body) {
        return post(path, Json.MAPPER.writeValueAsBytes(body));
    }

    public JsonNode post(String path, byte[] json) {
        return exchange(
                "POST", BASE + path, Map.of("Idempotency-Key", UUID.randomUUID().toString()), json, this::parse);
    }

    public JsonNode put(String path, JsonNode body) {
        return exchange("PUT", BASE + path, Map.of(), Json.MAPPER.writeValueAsBytes(body), this::parse);
    }

    /** The quick client knows no PATCH, so the few commands that need one wait for java.net.http to start. */
    public JsonNode patch(String path, JsonNode body) throws InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(login.url() + BASE + path))
                .method("PATCH", BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(body)))
                .header("Authorization", "Bearer " + login.token())
                .header("Content-Type", "application/json")
                .timeout(SILENCE_LIMIT)
                .build();
        try (HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_LIMIT)
                .build()) {
            HttpResponse<InputStream> reply = client.send(request, BodyHandlers.ofInputStream());
            try (InputStream content = reply.body()) {
                if (reply.statusCode() / 100 != 2) {
                    throw refusal(
                            reply.statusCode(),
                            reply.headers().firstValue("Content-Type").orElse(null),
                            content);
                }
                return parse(content);
            }
        } catch (IOException failure) {
            throw noAnswer(failure);
        }
    }

    public JsonNode delete(String path) {
        return exchange("DELETE", BASE + path, Map.of(), null, this::parse);
    }

    /** A form to one of the issuer's endpoints, which are not under {@code /api/v1}. */
    public JsonNode postToIssuer(String path, Map<String, String> form) {
        var headers = Map.of("Content-Type", "application/x-www-form-urlencoded");
        return exchange("POST", path, headers, query(form).getBytes(StandardCharsets.UTF_8), this::parse);
    }

    public static String query(Map<String, String> parameters) {
        return parameters.entrySet().stream()
                .map(parameter -> parameter.getKey() + "=" + escape(parameter.getValue()))
                .collect(Collectors.joining("&"));
    }

    /** A JSON-RPC message to the Workspace's MCP endpoint, which needs no session. */
    public JsonNode postToGateway(String workspace, JsonNode message) {
        var headers = Map.of("Accept", "application/json", "MCP-Protocol-Version", "2025-11-25");
        return exchange(
                "POST", "/mcp/workspaces/" + workspace, headers, Json.MAPPER.writeValueAsBytes(message), this::parse);
    }

    /** Every item of a list. A page is fetched only once the items before it have been used. */
    public Stream<JsonNode> list(String path, String plural) {
        String next = path + (path.contains("?") ? "&" : "?") + "cursor=";
        return Stream.iterate(
                        Optional.of(get(path)),
                        Optional::isPresent,
                        page -> page.filter(it -> it.has("nextCursor"))
                                .map(it -> get(next + escape(Json.text(it, "nextCursor")))))
                .flatMap(page -> page.orElseThrow().path(plural).valueStream());
    }

    public void download(String path, OutputStream target) {
        var _ = exchange("GET", BASE + path, Map.of(), null, body -> body.transferTo(target));
    }

    /** Hands each server-sent event's name and data to the listener, until the server ends the stream. */
    public void events(String path, BiConsumer<String, JsonNode> listener) {
        var _ = exchange("GET", BASE + path, Map.of("Accept", "text/event-stream, application/json"), null, body -> {
            var lines = new BufferedReader(new InputStreamReader(body, StandardCharsets.UTF_8));
            String name = "";
            var data = new StringBuilder();
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith("event:")) {
                    name = line.substring("event:".length()).strip();
                } else if (line.startsWith("data:")) {
                    data.append(line, "data:".length(), line.length()).append('\n');
                } else if (line.isEmpty() && !data.isEmpty()) {
                    listener.accept(name, Json.MAPPER.readTree(data.toString()));
                    data.setLength(0);
                }
            }
            return name;
        });
    }

    private interface BodyReader<T> {
        T read(InputStream body) throws IOException;
    }

    private <T> T exchange(
            String method, String path, Map<String, String> headers, byte @Nullable [] json, BodyReader<T> reader) {
        try {
            // java.net.http takes longer to start than a whole command may.
            var connection =
                    (HttpURLConnection) URI.create(login.url() + path).toURL().openConnection();
            connection.setConnectTimeout((int) CONNECT_LIMIT.toMillis());
            connection.setReadTimeout((int) SILENCE_LIMIT.toMillis());
            connection.setRequestMethod(method);
            connection.setInstanceFollowRedirects(false);
            if (!login.token().isEmpty()) {
                connection.setRequestProperty("Authorization", "Bearer " + login.token());
            }
            connection.setRequestProperty("Accept", "application/json");
            headers.forEach(connection::setRequestProperty);
            if (json != null) {
                connection.setRequestProperty("Content-Type", headers.getOrDefault("Content-Type", "application/json"));
                connection.setDoOutput(true);
                connection.getOutputStream().write(json);
            }
            if (connection.getResponseCode() / 100 != 2) {
                throw refusal(connection.getResponseCode(), connection.getContentType(), connection.getErrorStream());
            }
            try (InputStream body = connection.getInputStream()) {
                return reader.read(body);
            }
        } catch (IOException failure) {
            throw noAnswer(failure);
        }
    }

    private CommandException noAnswer(IOException failure) {
        return Exit.UNREACHABLE
                .because("No answer from " + login.url() + " ("
                        + requireNonNullElse(failure.getMessage(), "no connection")
                        + "). Check SEPIA_URL, and that the server is running.")
                .causedBy(failure);
    }

    private JsonNode parse(InputStream body) throws IOException {
        try {
            return Json.MAPPER.readTree(body.readAllBytes());
        } catch (JacksonException e) {
            throw Exit.UNREACHABLE.because(
                    "What answers at " + login.url() + " is not a Sepia server. Check SEPIA_URL.");
        }
    }

    private CommandException refusal(int status, @Nullable String contentType, @Nullable InputStream body)
            throws IOException {
        boolean explained = contentType != null && contentType.contains("json");
        String message = body != null && explained ? Json.text(parse(body).path("error"), "message") : "";
        if (message.isEmpty()) {
            message = login.url() + " answered with HTTP " + status + ". Check SEPIA_URL.";
        }
        return switch (status) {
            case 401 -> Exit.UNAUTHORIZED.because(message + "\nCheck SEPIA_TOKEN, or run `sepia login`.");
            case 403 -> Exit.UNAUTHORIZED.because(message);
            case 502, 503, 504 -> Exit.UNREACHABLE.because(message);
            default -> Exit.FAILED.because(message);
        };
    }
}
