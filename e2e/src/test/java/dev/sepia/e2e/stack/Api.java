package dev.sepia.e2e.stack;

import dev.sepia.core.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Sepia's REST API as one token sees it. A body is JSON text, or any value that Jackson can write. */
public record Api(URI url, String token, Map<String, String> headers) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public Api(URI url, String token) {
        this(url, token, Map.of());
    }

    public Api as(String otherToken) {
        return new Api(url, otherToken, headers);
    }

    public Api withHeader(String name, String value) {
        var next = new HashMap<>(headers);
        next.put(name, value);
        return new Api(url, token, next);
    }

    public Reply get(String path) {
        return send("GET", path, null);
    }

    public Reply post(String path) {
        return send("POST", path, null);
    }

    public Reply post(String path, Object body) {
        return send("POST", path, body);
    }

    public Reply put(String path, Object body) {
        return send("PUT", path, body);
    }

    public Reply patch(String path, Object body) {
        return send("PATCH", path, body);
    }

    public Reply delete(String path) {
        return send("DELETE", path, null);
    }

    /** Every item of a list, over all its pages. */
    public List<JsonNode> list(String path, String envelope) {
        var items = new ArrayList<JsonNode>();
        String cursor = "";
        while (true) {
            JsonNode page = get(path + cursor).ok();
            page.required(envelope).forEach(items::add);
            if (!page.has("nextCursor")) {
                return items;
            }
            cursor = (path.contains("?") ? "&" : "?") + "cursor="
                    + page.get("nextCursor").asString();
        }
    }

    /** The lines of a streamed reply, as they arrive. */
    public Stream<String> stream(String path) {
        return exchange(request("GET", path, null), HttpResponse.BodyHandlers.ofLines())
                .body();
    }

    /** The path is under /api/v1, unless it is a whole URL or under /mcp, /hooks, /oauth or /.well-known */
    public Reply send(String method, String path, Object body) {
        HttpResponse<String> response = exchange(request(method, path, body), HttpResponse.BodyHandlers.ofString());
        return new Reply(method + " " + path, response.statusCode(), response.headers(), response.body());
    }

    private HttpRequest request(String method, String path, Object body) {
        boolean atRoot = path.matches("http.*|/(mcp|hooks|oauth|\\.well-known)(/.*)?");
        var request = HttpRequest.newBuilder(url.resolve(atRoot ? path : "/api/v1" + path))
                .timeout(Duration.ofMinutes(6));
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer " + token);
        }
        if (body == null) {
            request.method(method, HttpRequest.BodyPublishers.noBody());
        } else {
            String text = body instanceof String given ? given : Json.MAPPER.writeValueAsString(body);
            request.header("Content-Type", "application/json")
                    .method(method, HttpRequest.BodyPublishers.ofString(text));
        }
        headers.forEach(request::setHeader);
        return request.build();
    }

    private static <T> HttpResponse<T> exchange(HttpRequest request, HttpResponse.BodyHandler<T> handler) {
        try {
            return HTTP.send(request, handler);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (InterruptedException interrupted) {
            throw new IllegalStateException(interrupted);
        }
    }
}
